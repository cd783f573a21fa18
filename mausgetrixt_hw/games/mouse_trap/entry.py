"""Mouse Trap, as the companion sees it."""

from dataclasses import asdict

from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.base.json_values import flag, items, table, whole
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.games.mouse_trap.choices import CHOICES
from mausgetrixt_hw.games.mouse_trap.onlooker import ONLOOKER
from mausgetrixt_hw.games.mouse_trap.presenter import TrapPresenter
from mausgetrixt_hw.mouse_trap import calls
from mausgetrixt_hw.mouse_trap.board import FaultyBoard, TrapBoard
from mausgetrixt_hw.mouse_trap.board_file import load_board
from mausgetrixt_hw.mouse_trap.dialogue import Options, Timings
from mausgetrixt_hw.mouse_trap.events import CageSwitch, events_from
from mausgetrixt_hw.mouse_trap.referee import TrapReferee
from mausgetrixt_hw.mouse_trap.rules import PLAYERS
from mausgetrixt_hw.protocol import Game, Start
from mausgetrixt_hw.settings import Talk

_A_DAY_MS = 86_400_000


def _header(start: Start) -> Json:
    settings = start.settings
    return {
        "players": settings.players,
        "cage_switch": settings.cage_switch,
        "teach": settings.talk is Talk.TEACH,
        "timings": asdict(Timings()),
        "board": load_board(settings.trap_board).texts(),
    }


def _referee(header: Json) -> TrapReferee:
    options = Options(
        board=_board(header),
        players=whole(header, "players", min(PLAYERS), max(PLAYERS)),
        cage_switch=flag(header, "cage_switch"),
        teach=flag(header, "teach"),
        timings=_timings(table(header, "timings")),
    )
    return TrapReferee(options)


def _board(header: Json) -> TrapBoard:
    if "board" not in header:
        return load_board()
    try:
        return TrapBoard.parse(items(header, "board"))
    except FaultyBoard as fault:
        raise UserError(f'"board": {fault}') from fault


def _timings(given: Json) -> Timings:
    return Timings(**{name: whole(given, name, 1, _A_DAY_MS, ms) for name, ms in asdict(Timings()).items()})


GAME = Game(
    name="mouse-trap",
    header=_header,
    referee=_referee,
    events=events_from,
    public_fields=(
        *("game", "spaces", "loop", "part_names", "parts", "pile", "players", "turns", "player", "phase"),
        *("lured", "owed", "roll", "question", "choices", "winner"),
    ),
    presenter=TrapPresenter,
    sensor_events=(CageSwitch,),
    choices=CHOICES,
    onlooker=ONLOOKER,
    reads_files=True,
    needs_buttons=True,
    rules_aloud=[calls.TEACH(rule=rule) for rule in calls.RULES],
)
