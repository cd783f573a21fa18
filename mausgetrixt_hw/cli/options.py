"""Flags that several commands share, and the settings that they add up to."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import Any

from mausgetrixt_hw.base.installed_games import GAMES
from mausgetrixt_hw.base.languages import LANGUAGES
from mausgetrixt_hw.config import load_settings, read_file
from mausgetrixt_hw.protocol import choices_of_the_games
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.settings import DEFAULT_KITS, BoardKind, Settings, Talk

GAME_FLAGS = {choice.name: choice for choice in choices_of_the_games() if choice.flag}


def add_language(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lang", dest="language", choices=LANGUAGES, help="the language that it speaks")


def add_kit(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--kit", choices=_names(Kit), help="the sensors at each hole")


def add_config(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--config", type=Path, metavar="FILE", help="a configuration other than the user's")


def add_box_arguments(parser: argparse.ArgumentParser) -> None:
    add_config(parser)
    parser.add_argument(
        "--board", choices=_names(BoardKind), help="the electronics (default: as configured, or sim)"
    )
    parser.add_argument("--port", help="the Pico's serial port (default: find it)")
    add_kit(parser)
    add_language(parser)


def add_table_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", choices=GAMES, help="the game to play")
    for name, choice in GAME_FLAGS.items():
        kind = int if isinstance(choice.values[0], int) else str.lower
        values = [kind(str(value)) for value in choice.values]
        parser.add_argument(f"--{name}", type=kind, choices=values, help=choice.flag)
    parser.add_argument("--talk", choices=_names(Talk), help="how much it says")


def with_flags(settings: Settings, args: argparse.Namespace) -> Settings:
    types: dict[str, Any] = {"board": BoardKind, "kit": Kit, "talk": Talk}
    types |= {"port": str, "language": str, "game": str}
    types |= {name: type(choice.values[0]) for name, choice in GAME_FLAGS.items()}
    given = {key: to_type(getattr(args, key)) for key, to_type in types.items() if getattr(args, key, None)}
    if given.get("kit", settings.kit) is not settings.kit:
        given["wiring"] = None  # the configured leads are another kit's
        if "roller" in settings.chosen:
            settings = replace(settings, roller=None)  # and so is what was chosen in the menu
    return replace(settings, configured=settings.configured | given.keys(), **given)


def settings_from(args: argparse.Namespace, configured: Settings | None = None) -> Settings:
    configured = configured or load_settings(args.config)
    settings = with_flags(configured, args)
    other_board = settings.board not in (configured.board, BoardKind.SIM)
    if other_board and not args.kit and "kit" not in read_file(args.config).values:
        return replace(settings, kit=DEFAULT_KITS[settings.board], wiring=None)
    return settings


def _names(choices: Any) -> list[str]:
    return [str(choice) for choice in choices]
