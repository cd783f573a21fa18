"""Has a release write down what it promises. Run it with that release's code, never with today's:

git worktree add ../release b19a9b7 && cd ../release
python -c "import runpy; runpy.run_path('../main/tests/release/write_samples.py', run_name='__main__')"
"""

import argparse
import enum
import inspect
import json
import os
import re
import shutil
import tempfile
import wave
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from random import Random

SAMPLES = Path(__file__).with_name("b19a9b7")
API = {
    "garden.pieces": "Colour Kind Face Piece PIECES",
    "garden.rules": "Garden Pull Nibble Blunder HouseRules Score Outcome Side Reason IllegalMove",
    "garden.options": "SetupMode",
    "mouse_trap.rules": "MouseTrap",
    "mouse_trap.board_file": "load_board",
    "events": "Roll",
    "settings": "Settings",
    "sensing.kits": "Kit",
    "sim.table": "Table",
    "sim.match": "Match CALM MESSY",
}
TABLE = """set_up hang pull put_back nibble wiggle move_mouse roll press wait close set_dead unplug
set_unplugged brown_out score outcomes winner"""
MEMBERS = {"Table": TABLE, "Match": "play mistake"}
ONLY_THESE_ARGUMENTS = {"Settings": "game kit setup goats players rules", "Table": "settings seed"}
CONFIG = """version = 1
[board]
kind = "expander"
kit = "dual"
dead_holes = [17]
[table]
goats = 3
[rules]
roots_to_win = 7
[voice]
language = "de"
[timings]
open = 350
"""


def module(name):
    return import_module(f"mausgetrixt_hw.{name}")


def shape(name, thing):
    """An enum's values, or the arguments of a function or a class and the shapes of its members."""
    if isinstance(thing, enum.EnumType):
        return {"values": {member.name: member.value for member in thing}}
    if not callable(thing) or (inspect.isclass(thing) and issubclass(thing, Exception)):
        return {}
    arguments = ONLY_THESE_ARGUMENTS.get(name, " ".join(inspect.signature(thing).parameters)).split()
    public = [each for each in vars(thing) if each[0] != "_"] if name != "Settings" else []
    members = MEMBERS.get(name, " ".join(public)).split()
    return {"arguments": arguments, "members": {each: shape(each, getattr(thing, each)) for each in members}}


def flags(parser):
    """Each flag with its choices, and each action of a command with its own flags."""
    found = {}
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            found |= {name: flags(child) for name, child in action.choices.items()}
        else:
            found |= dict.fromkeys(action.option_strings, action.choices and list(action.choices))
    return found


def commands():
    found = {}
    for name in module("cli").COMMANDS:
        parser = argparse.ArgumentParser(add_help=False)
        module(f"cli.{name.replace('-', '_')}").add_arguments(parser)
        found[name] = flags(parser)
    return found


def examples(kind):
    pages = [Path("README.md"), *sorted(Path("docs").glob("*.md"))]
    blocks = (
        (page, re.findall(f"```{kind}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)) for page in pages
    )
    return {f"{page.stem}-{number}": code for page, found in blocks for number, code in enumerate(found)}


def routes():
    with module("sim.table").Table() as table:
        app = module("web.routes").Routes(module("web.page").Page(table.host), False, None).app()
    return sorted(f"{route.method} {route.resource.canonical}" for route in app.router.routes())


def record(name, play, **settings):
    path = SAMPLES / "recordings" / f"{name}.jsonl"
    path.parent.mkdir(exist_ok=True)
    archive = module("recording.archive").Archive(module("recording.shelf").Shelf(path.parent), only=path)
    with module("sim.table").Table(module("settings").Settings(**settings), 1, archive=archive) as table:
        play(table)
        return table.referee.verdict()


def recordings():
    kits, setups = module("sensing.kits").Kit, list(module("garden.options").SetupMode)
    match, short = module("sim.match"), module("garden.rules").HouseRules(roots_to_win=4)
    verdicts = {
        kit: record(
            kit, lambda table: match.Match(table, 2, match.MESSY).play(), kit=kit, setup=setup, rules=short
        )
        for kit, setup in zip(kits, [*reversed(setups), setups[0]], strict=True)
    }
    verdicts["unfinished"] = record("unfinished", unfinished, board=module("settings").BoardKind.EXPANDER)
    trap = module("sim.trap_match").play_trap
    return verdicts | {
        "mouse-trap": record("mouse-trap", lambda table: trap(table, Random(1)), game="mouse-trap")
    }


def unfinished(table):
    table.set_up()
    for face, hole in (("blue", 1), ("pink", 10), ("blue", 4)):
        table.roll(face)
        table.pull(hole)
    table.press("no", hold=True)
    table.put_back(4)
    table.companion.resume()
    table.wait(2)
    table.roll("mouse")
    table.nibble(9)
    table.press("done")


def calibrations(settings):
    """Of the simulated boxes; and the dual kit's run, stopped after ten moves."""
    for kit in ("dual", "linear"):
        module("cli").main(["calibrate", "--board", "sim", "--kit", kit, "--auto"])
    box = module("sim.workshop").HandmadeBox(settings.kit, settings.board)
    notes = box.calibrate(hurry=True).notes
    del notes.moves[10:]
    module("calibration.progress").save_progress(settings, notes)


def own_clips(folder):
    """A family's own recording, and what `voice build --out` renders."""
    shelf = module("announce.studio.shelf").Shelf("de", folder, packed=False)
    list(shelf.render(["Steck es zurück."], module("announce.studio.programs").Espeak("de")))
    path = folder / "en" / f"{module('announce.clips').clip_name('Put it back.')}.wav"
    path.parent.mkdir()
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes((b"\0\x20" * 10 + b"\0\xe0" * 10) * 100)


def home(folder):
    """All that a box stores. Returns the token of its paired phone."""
    os.environ["MAUSGETRIXT_HOME"] = str(folder)
    (folder / "config.toml").write_text(CONFIG, "utf-8")
    config, settings = module("config"), module("config").load_settings()
    config.save_choices(replace(settings, volume=3), {"volume": 3})
    calibrations(settings)
    data, pairing = module("paths").data_dir(settings), module("web.pairing")
    phones = pairing.Pairing(data / "pairing.json")
    (data / "recordings").mkdir()
    shutil.copy(
        SAMPLES / "recordings" / "unfinished.jsonl",
        data / "recordings" / "00001-2026-12-01-mausgetrixt.jsonl",
    )
    return phones.pair(phones.keys[pairing.Permission.SECRETS])


def main():
    shutil.rmtree(SAMPLES, ignore_errors=True)
    SAMPLES.mkdir()
    verdicts = recordings()
    with (
        tempfile.TemporaryDirectory() as scratch
    ):  # the choices note its path, so set TMPDIR to a neutral one
        os.chdir(scratch), Path("home").mkdir()
        token = home(Path("home"))
        module("cli").main(["backup", str(SAMPLES / "backup.zip")])
        shutil.copytree("home", SAMPLES / "home")
        os.environ["MAUSGETRIXT_HOME"] = "fresh"
        module("cli").main(["config", "init", "--board", "bridge"])
        shutil.copy("fresh/config.toml", SAMPLES / "config-init.toml")
        os.chdir(Path(module("cli").__file__).parents[2])
    own_clips(SAMPLES / "own-clips")
    shutil.copy("mausgetrixt_hw/mouse_trap/board.toml", SAMPLES / "mouse-trap-board.toml")
    shutil.copytree("firmware_bridge", SAMPLES / "firmware", ignore=shutil.ignore_patterns("__pycache__"))
    script, clips = module("announce.studio.script"), module("announce.clips")
    promises = {
        "examples": {kind: examples(kind) for kind in ("python", "toml", "sh")},
        "api": {
            path: {name: shape(name, getattr(module(path), name)) for name in names.split()}
            for path, names in API.items()
        },
        "commands": commands(),
        "routes": routes(),
        "verdicts": verdicts,
        "token": token,
        "clips": {
            language: " ".join(map(clips.clip_name, script.texts(language))) for language in ("en", "de")
        },
    }
    (SAMPLES / "promises.json").write_text(json.dumps(promises, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
