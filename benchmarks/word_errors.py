"""How many words of the package's clips whisper-base gets wrong, each clip heard alone and without a prompt.

    pip install torch transformers jiwer num2words
    python benchmarks/word_errors.py en

Piper never says a text the same way twice. `--retake FILE.onnx` first renders each misheard clip once more,
and keeps the new take if it is understood better.

Transcripts are cached by the clip's bytes. Exits with 1 if English is above 5 %.
"""

import argparse
import hashlib
import json
import re
import sys
import tempfile
from functools import cache
from pathlib import Path

import jiwer
import numpy as np
import torch
import transformers
from num2words import num2words
from transformers import WhisperForConditionalGeneration, WhisperProcessor

from mausgetrixt_hw.announce.clips import Clip, Clips, clip_name
from mausgetrixt_hw.announce.library import decode_clip
from mausgetrixt_hw.announce.mixer import RATE
from mausgetrixt_hw.announce.studio import script
from mausgetrixt_hw.announce.studio.clip_folder import ClipFolder
from mausgetrixt_hw.announce.studio.programs import Piper

MODEL = "openai/whisper-base"
LIMITS = {"en": 0.05, "de": None}
CACHE = Path(tempfile.gettempdir()) / "mausgetrixt-transcripts"


@cache
def processor():
    return WhisperProcessor.from_pretrained(MODEL)


@cache
def model():
    torch.set_num_threads(1)
    transformers.logging.set_verbosity_error()
    return WhisperForConditionalGeneration.from_pretrained(MODEL).eval()


def transcribe(samples, language):
    audio = np.array(samples, dtype=np.float32) / 32768
    heard = processor()(audio, sampling_rate=RATE, return_tensors="pt", return_attention_mask=True)
    with torch.inference_mode():
        tokens = model().generate(**heard, language=language, task="transcribe", max_new_tokens=70)
    return processor().batch_decode(tokens, skip_special_tokens=True)[0].strip()


def transcript(clip, language):
    path = CACHE / f"{hashlib.sha256(clip.read()).hexdigest()}.json"
    if not path.exists():
        CACHE.mkdir(exist_ok=True)
        path.write_text(json.dumps(transcribe(decode_clip(clip), language)), "utf-8")
    return json.loads(path.read_text("utf-8"))


def words(text, language):
    """Case, punctuation, digits against number words, and British against American spelling do not count."""
    if language == "en":
        return processor().tokenizer.normalize(text)
    spelt = re.sub(r"\d{1,6}", lambda digits: f" {num2words(int(digits[0]), lang=language)} ", text)
    return " ".join(re.findall(r"\w+", spelt.casefold()))


def errors(text, heard, language):
    count = jiwer.process_words(words(text, language), words(heard, language))
    return count.substitutions + count.deletions + count.insertions


def shipped(text, language):
    clips = Clips(language).of_text(text)
    return transcript(clips[0], language) if clips else ""


def retake(texts, language, piper):
    before = {text: errors(text, shipped(text, language), language) for text in texts}
    with tempfile.TemporaryDirectory() as folder:
        takes = ClipFolder(language, Path(folder))
        for text in takes.render([text for text in texts if before[text]], piper):
            heard = transcript(Clip(takes.path(clip_name(text))), language)
            if errors(text, heard, language) < before[text]:
                ClipFolder(language).take_from(takes, text)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("language", choices=LIMITS)
    parser.add_argument("--retake", type=Path, metavar="FILE.onnx")
    args = parser.parse_args()
    language, texts, wrong = args.language, script.texts(args.language), 0
    if args.retake:
        retake(texts, language, Piper(args.retake))
    for text in texts:
        heard = shipped(text, language)
        if count := errors(text, heard, language):
            print(f"{clip_name(text)}\t{count}\t{text}\t{heard}", flush=True)
        wrong += count
    total = sum(len(words(text, language).split()) for text in texts)
    print(f"{language}: {wrong} errors in {total} words of {len(texts)} clips: {wrong / total:.1%}")
    return int(LIMITS[language] is not None and wrong / total > LIMITS[language])


if __name__ == "__main__":
    sys.exit(main())
