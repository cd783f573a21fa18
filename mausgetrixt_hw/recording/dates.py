"""When a game was played. A Pi has no clock that survives the plug, so that is not always known."""

import json
import re
from datetime import date, datetime
from pathlib import Path

from mausgetrixt_hw.events import Json

DEVICE_TREE = Path("/proc/device-tree")  # a Pi has one, and a PC with its battery has none
SET_BY_THE_NETWORK = Path("/run/systemd/timesync/synchronized")


def dated(row: str) -> str:
    """A header with the time as `started`, which is null if the clock may be wrong. Other rows stay."""
    if "recording" not in (header := json.loads(row)):
        return row
    trusted = SET_BY_THE_NETWORK.exists() or not DEVICE_TREE.exists()
    now = datetime.now().astimezone().isoformat(timespec="seconds") if trusted else None
    return json.dumps(header | {"started": now}, separators=(",", ":"))


def started(header: Json) -> datetime | None:
    """A date that makes no sense is no reason to refuse a game."""
    try:
        time = datetime.fromisoformat(header["started"])
        return time if time.tzinfo else time.astimezone()
    except (KeyError, TypeError, ValueError, OverflowError, OSError):
        return None


def day_in(name: str) -> date | None:
    """All that is known of an older recording. A clock that was never set starts in 1970."""
    match = re.match(r"\d+-(2\d{3}-\d\d-\d\d)-", name)
    try:
        return date.fromisoformat(match[1]) if match else None
    except ValueError:
        return None
