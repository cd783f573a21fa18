"""What the release b19a9b7 promised, as write_samples.py had it write down. Never edit those files."""

import json
from pathlib import Path

SAMPLES = Path(__file__).with_name("b19a9b7")
PROMISES = json.loads((SAMPLES / "promises.json").read_text("utf-8"))
