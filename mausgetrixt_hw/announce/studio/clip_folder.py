"""A folder of rendered clips, and its manifest: which text each clip says, in which voice."""

import json
import zlib
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from mausgetrixt_hw.announce.clips import HEAD, HEAD_NAME_LENGTH, PAGES, clip_name, shipped_folder
from mausgetrixt_hw.announce.studio.programs import Reader, encode
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.base.files import read_text, save_atomically
from mausgetrixt_hw.base.json_values import DAMAGE, parse_object

FORMAT = 1
_BATCH = 50  # an interrupted build loses no more than this
_RATES = {"piper": 16000, "espeak-ng": 12000}  # espeak-ng has little to lose above 6 kHz


class ClipFolder:
    """The package's own is packed tight. Any other holds plain Ogg files, and may hold recordings too."""

    def __init__(self, language: str, root: Path | None = None, packed: bool = True) -> None:
        self.folder = root / language if root else shipped_folder(language)
        self._packed = packed
        self._manifest = self.folder / "manifest.json"
        self.entries = self._load()

    def path(self, name: str) -> Path:
        return self.folder / f"{name}{PAGES if self._packed else '.ogg'}"

    def voices(self) -> set[str]:
        return {entry["voice"] for entry in self.entries.values()}

    def lacks(self, text: str, voice: str | None = None, again: bool = False) -> bool:
        """Whether the text has no clip, or one that is damaged or in another voice."""
        name = clip_name(text)
        if not self.path(name).is_file():
            return True
        if not self._is_ours(name):
            return self._packed  # elsewhere it is a family's recording
        return again or voice not in (None, self.entries[name]["voice"])

    def render(self, texts: Sequence[str], reader: Reader) -> Iterator[str]:
        """Yields each text when its clip is made."""
        for start in range(0, len(texts), _BATCH):
            batch = texts[start : start + _BATCH]
            with TemporaryDirectory() as scratch:
                try:
                    for text, wav in zip(batch, reader.read(batch, Path(scratch)), strict=True):
                        self._store(text, reader.name, wav)
                        yield text
                finally:
                    self._save()

    def take_from(self, other: "ClipFolder", text: str) -> None:
        """Replace a clip with another shelf's take of it."""
        name = clip_name(text)
        for path in (*other.folder.glob(f"*{HEAD}"), other.path(name)):
            save_atomically(self.folder / path.name, path.read_bytes())
        self.entries[name] = other.entries[name]
        self._save()

    def prune(self, texts: Collection[str]) -> int:
        """Remove the rendered clips of other texts, and say how many there were."""
        names = self.entries.keys() | {path.stem for path in self.folder.glob(f"*{PAGES}")}
        stale = names - set(map(clip_name, texts))
        for name in stale:
            if self._packed or self._is_ours(name):
                self.path(name).unlink(missing_ok=True)
            self.entries.pop(name, None)
        self._prune_heads()
        if stale:
            self._save()
        return len(stale)

    def _is_ours(self, name: str) -> bool:
        path = self.path(name)
        return path.is_file() and self.entries.get(name, {}).get("crc") == _checksum(path.read_bytes())

    def _store(self, text: str, voice: str, wav: Path) -> None:
        name = clip_name(text)
        if self._packed:
            data = self._without_head(encode(wav, _RATES[voice.split()[0]], quality=-1))
        else:
            data = encode(wav, 16000, quality=5)
        save_atomically(self.path(name), data)
        self.entries[name] = {"text": text, "voice": voice, "crc": _checksum(data)}

    def _without_head(self, ogg: bytes) -> bytes:
        head = ogg[: _head_length(ogg)]
        path = self.folder / f"{_checksum(head)}{HEAD}"
        if not path.exists():
            save_atomically(path, head)
        return path.stem.encode() + ogg[len(head) :]

    def _prune_heads(self) -> None:
        used = {path.read_bytes()[:HEAD_NAME_LENGTH] for path in self.folder.glob(f"*{PAGES}")}
        for head in self.folder.glob(f"*{HEAD}"):
            if head.stem.encode() not in used:
                head.unlink()

    def _load(self) -> dict[str, dict[str, str]]:
        if not self._manifest.exists():
            return {}
        try:
            manifest = parse_object(read_text(self._manifest, 5_000_000))
            if manifest["format"] != FORMAT:
                raise UserError(f"{self._manifest}: format {manifest['format']} needs a newer companion")
            return {
                clip_name(entry["text"]): {key: str(entry[key]) for key in ("text", "voice", "crc")}
                for entry in manifest["clips"]
            }
        except DAMAGE as error:
            raise UserError(f"{self._manifest}: this is not a manifest of clips; remove it") from error

    def _save(self) -> None:
        """A line for each clip, which keeps a diff readable."""
        lines = ",\n".join(
            json.dumps(self.entries[name], ensure_ascii=False) for name in sorted(self.entries)
        )
        save_atomically(self._manifest, f'{{"format": {FORMAT}, "clips": [\n{lines}\n]}}\n'.encode())


def _checksum(data: bytes) -> str:
    return f"{zlib.crc32(data):08x}"


def _head_length(ogg: bytes) -> int:
    """The header pages are those at granule position 0 (RFC 3533, section 6)."""
    start = 0
    while ogg[start + 6 : start + 14] == bytes(8):
        segments = ogg[start + 26]
        start += 27 + segments + sum(ogg[start + 27 : start + 27 + segments])
    return start
