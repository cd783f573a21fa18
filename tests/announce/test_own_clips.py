"""A family's recordings, and `mausgetrixt voice`."""

import math
import shutil
import subprocess
import sys
import wave
from array import array
from functools import cache
from pathlib import Path

import av
import pytest

from mausgetrixt_hw.announce.clips import Clip, Clips, clip_name
from mausgetrixt_hw.announce.library import ClipLibrary, decode_clip
from mausgetrixt_hw.announce.mixer import RATE
from mausgetrixt_hw.announce.studio import script
from mausgetrixt_hw.announce.studio.clip_folder import ClipFolder
from mausgetrixt_hw.cli import main
from tests.announce.stand_ins import humming_piper, letters_hummed

TEXT = "Is it a mouse?"
needs_programs = pytest.mark.skipif(
    not (shutil.which("sox") and shutil.which("espeak-ng")), reason="needs sox and espeak-ng"
)
ALL_TEXTS = cache(script.texts)


@pytest.fixture(autouse=True)
def script_worked_out_once(monkeypatch):
    monkeypatch.setattr(script, "texts", ALL_TEXTS)


def record(path, seconds=0.5, level=3000, rate=44100):
    """A quiet stereo hum between two long pauses, as from a telephone."""
    hum = [int(level * math.sin(n // 2 / 20)) for n in range(2 * int(seconds * rate))]
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((2, 2, rate, 0, "NONE", ""))
        file.writeframes(bytes(4 * rate) + array("h", hum).tobytes() + bytes(4 * rate))
    return path


@pytest.fixture
def own(tmp_path):
    return tmp_path / "Omas Stimme"


@pytest.fixture
def take(own):
    return own / "en" / f"{clip_name(TEXT)}.wav"


@pytest.fixture
def texts(script_worked_out_once, monkeypatch):
    texts = [TEXT, "-3 Mäuse."]
    monkeypatch.setattr(script, "texts", lambda language: texts)
    return texts


@pytest.fixture
def voice(capsys):
    def run(*arguments):
        status = main(["voice", *map(str, arguments)])
        return status, "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize(
    "suffix", [".wav", ".WAV", *(pytest.param(s, marks=needs_programs) for s in (".flac", ".ogg"))]
)
def test_a_recording_replaces_its_clip_trimmed_and_made_loud(own, take, suffix):
    if suffix.lower() == ".wav":
        record(take.with_suffix(suffix))
    else:
        subprocess.run(["sox", record(take.with_stem("raw")), take.with_suffix(suffix)], check=True)
    samples = ClipLibrary(own).words("en", TEXT)
    assert len(samples) / RATE == pytest.approx(0.6, abs=0.03)
    assert 20000 < max(samples) <= 23000
    assert ClipLibrary(own).words("en", "Put it back.") == ClipLibrary().words("en", "Put it back.")


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda path: path.write_text("Is it a mouse?"), "this is not a sound file"),
        (lambda path: path.write_bytes(b""), "this is not a sound file"),
        (lambda path: path.write_text("ffconcat version 1.0\nfile other.wav\n"), "this is not a sound file"),
        (lambda path: record(path, level=0), "the recording is silent"),
        (lambda path: record(path, seconds=40, rate=1000), "a clip may last 30 s at most"),
    ],
)
def test_a_bad_recording_gives_way_to_the_packages_clip(own, take, spoil, complaint, caplog, voice, texts):
    spoil(record(take))
    library = ClipLibrary(own)
    assert library.words("en", TEXT) == library.words("en", TEXT) == ClipLibrary().words("en", TEXT)
    assert [complaint in message for message in caplog.messages] == [True]
    assert f"{take}: {complaint}" in voice("check", own)[1]


def test_a_text_without_a_clip_is_skipped_with_one_warning(caplog):
    library = ClipLibrary()
    assert not library.words("en", "Yodel!") and not library.words("en", "Yodel!")
    assert ['no clip for "Yodel!"' in message for message in caplog.messages] == [True]


def test_the_list_names_the_file_to_record(own, voice):
    line = next(line for line in voice("list", "--lang", "de")[1].splitlines() if "ü" in line)
    record(own / line.split("\t")[0])
    assert voice("check", own) == (0, "1 of 1 files will be played\n")


def test_the_check_names_files_that_would_not_be_played(own, take, voice, texts):
    record(take.with_suffix(".aup3"))
    record(take.with_stem("mouse"))
    status, output = voice("check", own)
    assert status == 1
    assert "aup3: save it as one of .wav" in output
    assert "mouse.wav: no clip has this folder and name" in output


def test_an_export_is_plain_ogg_and_overwrites_nothing(own, take, voice, texts):
    assert "1 written" in voice("export", own)[1]
    assert decode_clip(Clip(take.with_suffix(".ogg")))
    assert "0 written" in voice("export", own)[1]


@needs_programs
def test_a_build_renders_only_what_has_changed(own, voice, texts):
    assert "2 rendered, 0 kept, 0 removed" in voice("build", "--out", own, "--espeak", "en")[1]
    texts[1] = "Three mice."
    assert "1 rendered, 1 kept, 1 removed" in voice("build", "--out", own)[1]
    assert "1 rendered, 1 kept" in voice("build", "--out", own, "--again", clip_name(TEXT))[1]
    assert "2 rendered" in voice("build", "--out", own, "--espeak", "en-us")[1]
    assert {path.stem for path in own.glob("en/*.ogg")} == set(map(clip_name, texts))
    assert ClipLibrary(own).words("en", "Three mice.")


@needs_programs
def test_a_build_never_touches_a_recording(own, take, voice, texts):
    voice("build", "--out", own, "--espeak", "en")
    recording = take.with_suffix(".ogg")
    recording.write_bytes(b"grandmother")
    voice("build", "--out", own, "--espeak", "en-us", "--again", clip_name(TEXT))
    texts.remove(TEXT)
    voice("build", "--out", own)
    assert recording.read_bytes() == b"grandmother"


@needs_programs
def test_piper_gets_a_line_for_each_text_and_its_files_keep_their_order(
    own, tmp_path, voice, texts, monkeypatch
):
    humming_piper(tmp_path, monkeypatch)
    (tmp_path / "oma.onnx").touch()
    assert "oma.onnx.json is missing" in voice("build", "--out", own, "--model", tmp_path / "oma.onnx")[1]
    (tmp_path / "oma.onnx.json").touch()
    assert voice("build", "--out", own, "--model", tmp_path / "oma.onnx")[0] == 0
    assert [letters_hummed(ClipLibrary(own).words("en", text)) for text in texts] == [14, 9]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ([], "2 clips have to be rendered: name a voice"),
        (["--again", "yodel"], "there is no clip yodel"),
        (["--espeak", "en"], "espeak-ng is not installed"),
    ],
)
def test_a_build_says_what_it_lacks(own, voice, texts, arguments, complaint, monkeypatch):
    monkeypatch.setenv("PATH", str(own))
    status, output = voice("build", "--out", own, *arguments)
    assert (status, complaint in output) == (2, True)


@pytest.mark.parametrize("manifest", ["[", "[]", '{"format": 2}', '{"format": 1, "clips": [{"text": 1}]}'])
def test_a_strange_manifest_stops_a_build(own, voice, texts, manifest):
    (own / "en").mkdir(parents=True)
    (own / "en/manifest.json").write_text(manifest, "utf-8")
    status, output = voice("build", "--out", own, "--espeak", "en")
    assert (status, "manifest.json: " in output) == (2, True)


def test_a_manifest_of_format_1_is_read():
    shelf = ClipFolder("en", Path(__file__).parents[1] / "samples" / "own-clips")
    assert list(shelf.entries) == ["is-it-a-mouse-afdfe4e1"]
    assert shelf.voices() == {"espeak-ng en"}


def test_playing_clips_needs_neither_numpy_nor_the_voice_extra():
    code = (
        "import sys; sys.modules.update(dict.fromkeys(['numpy', 'piper', 'huggingface_hub']));"
        "from mausgetrixt_hw.announce.library import ClipLibrary;"
        "assert ClipLibrary().sound('die')"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_letter_case_makes_no_difference_to_a_recording(tmp_path):
    record(path := tmp_path / "EN" / f"{clip_name(TEXT).title()}.Wav")
    assert Clips("en", tmp_path).of_text(TEXT)[0].path == path
    assert main(["Voice", "CHECK", str(tmp_path)]) == 0


def save_as(path, container, codec, rate, layout):
    """The hum, as a phone or an editor encodes it."""
    raw = record(path.parent / "raw")
    with av.open(str(raw)) as source, av.open(str(path), "w", format=container) as file:
        stream = file.add_stream(codec, rate=rate, layout=layout)
        for frame in source.decode(audio=0):
            file.mux(stream.encode(frame))
        file.mux(stream.encode(None))
    raw.unlink()
    return path


@pytest.mark.parametrize(
    ("suffix", "container", "codec", "rate", "layout"),
    [
        (".m4a", "ipod", "aac", 48000, "mono"),
        (".m4a", "ipod", "alac", 44100, "stereo"),
        (".aac", "adts", "aac", 22050, "stereo"),
        (".opus", "ogg", "libopus", 48000, "mono"),
        (".ogg", "ogg", "libopus", 16000, "mono"),  # a messenger's voice note
        (".webm", "webm", "libopus", 48000, "stereo"),
        (".mp3", "mp3", "libmp3lame", 11025, "stereo"),
        (".mp3", "ipod", "aac", 44100, "stereo"),  # renamed, not converted
        (".aiff", "aiff", "pcm_s24be", 96000, "stereo"),
        (".wav", "wav", "pcm_f32le", 37800, "stereo"),
    ],
)
def test_any_format_of_a_phone_or_an_editor_sounds_the_same(
    own, take, suffix, container, codec, rate, layout
):
    save_as(take.with_suffix(suffix), container, codec, rate, layout)
    samples = ClipLibrary(own).words("en", TEXT)
    assert len(samples) / RATE == pytest.approx(0.6, abs=0.09)
    assert 20000 < max(samples) <= 23000


def test_a_copy_that_was_cut_short_is_named(own, take, voice):
    path = save_as(take.with_suffix(".m4a"), "ipod", "aac", 48000, "mono")
    path.write_bytes(path.read_bytes()[:3000])
    assert "damaged or cut short" in voice("check", own)[1]


@pytest.mark.parametrize(
    "place",
    [
        "en/{}.wav.m4a",
        "en/{} (1).m4a",
        "English/{} - Copy.wav",
        "{}.wav",
        "unpacked/en/{}.wav",
        "en/Is it a mouse.m4a",
        "en/is_it_a_mouse_.WAV",
    ],
)
def test_a_recording_is_found_however_it_was_named_and_filed(own, voice, place):
    path = record(own / place.format(clip_name(TEXT)))
    path.with_name(f"._{path.name}").write_bytes(b"\0\5\x16\7")
    (own / "__MACOSX").mkdir()
    (own / "Thumbs.db").touch()
    assert Clips("en", own).of_text(TEXT)[0].path == path
    assert voice("check", own) == (0, "1 of 1 files will be played\n")


def test_a_recording_is_not_played_in_another_language_and_a_second_take_is_named(own, voice):
    record(own / "Deutsch" / "Thank you.wav")
    record(own / "Namen" / "Ida.wav")
    record(own / "Namen" / "Ida.m4a")
    assert Clips("en", own).of_text("Thank you.")[0].is_tidy
    assert "Ida.m4a: Ida.wav comes before it" in voice("check", own)[1]
