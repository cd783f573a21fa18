"""Everything that a family can set, with its default. config/ reads it from a file."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from mausgetrixt_hw import pins
from mausgetrixt_hw.base.board import Button
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.garden.options import MOST_GOATS, Roller, SetupMode
from mausgetrixt_hw.garden.rules import HouseRules
from mausgetrixt_hw.sensing.kits import HOLES, Kit
from mausgetrixt_hw.sensing.wiring import Wiring
from mausgetrixt_hw.tabletop.timings import Timings

THREE_ROWS = {hole: (float((hole - 1) % 7), float((hole - 1) // 7)) for hole in HOLES}
HEAD_COUNTS = ("goats", "players")  # the settings that tell how many children play


class BoardKind(StrEnum):
    """The electronics: I2C expanders on the Pi, a Pico over USB, the ring kit's hubs, or a simulation."""

    EXPANDER = "expander"
    BRIDGE = "bridge"
    RING = "ring"
    SIM = "sim"

    @property
    def uses_pi_pins(self) -> bool:
        """Its chips are on the Pi's I2C bus, and its buttons and lamps on the Pi's pins."""
        return self in (BoardKind.EXPANDER, BoardKind.RING)


REAL_BOARDS = tuple(kind.value for kind in BoardKind if kind is not BoardKind.SIM)
REAL_BOARDS_QUOTED = " or ".join(f'"{name}"' for name in REAL_BOARDS)
DEFAULT_KITS = {
    BoardKind.EXPANDER: Kit.TUFT,
    BoardKind.BRIDGE: Kit.LINEAR,
    BoardKind.RING: Kit.RING,
    BoardKind.SIM: Kit.DUAL,
}


def board_needed(board: BoardKind, kit: Kit) -> BoardKind | None:
    """The board that this kit needs, if the given one cannot read it."""
    if board is BoardKind.SIM or (board is BoardKind.BRIDGE and kit.has_switches):
        return None
    needed = {Kit.LINEAR: BoardKind.BRIDGE, Kit.RING: BoardKind.RING}.get(kit, BoardKind.EXPANDER)
    return None if board is needed else needed


def rollers_for(kit: Kit) -> tuple[Roller, ...]:
    """The piece kit cannot see a bare tuft come up, so it would not know when to roll again."""
    return (Roller.PLAYERS,) if kit is Kit.PIECE else tuple(Roller)


def head_count(children: int, computer: Collection[str] = ()) -> dict[str, Any]:
    """The settings that follow from the number of children. A single child tells nothing."""
    goats = min(children, MOST_GOATS) if "mouse" in computer else children - 1
    return {"goats": goats, "players": children} if children > 1 else {}


class Level(StrEnum):
    """How hard the box plays. The adaptive level follows the results from game to game."""

    ADAPTIVE = "adaptive"
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Talk(StrEnum):
    """How much the box says."""

    TEACH = "teach"  # explains each rule when it first matters
    NORMAL = "normal"
    TERSE = "terse"
    SOUNDS = "sounds"

    @property
    def is_terse(self) -> bool:
        return self in (Talk.TERSE, Talk.SOUNDS)


class Led(NamedTuple):
    """One LED: its place among `Lamps.levels`, and its pin on the Pi."""

    place: int
    pin: int


@dataclass(frozen=True)
class Settings:
    """Everything about one box and its games. Change a value with `dataclasses.replace`."""

    # At the table
    game: str = "mausgetrixt"
    goats: int = 2
    setup: SetupMode = SetupMode.ORDERED
    roller: str | None = None  # "players" or "box"; None leaves it to `who_rolls`
    rules: HouseRules = field(default_factory=HouseRules)
    timings: Timings = field(default_factory=Timings)
    players: int = 2  # Mouse Trap
    trap_board: Path | None = None  # a corrected Mouse Trap board
    cage_switch: bool = False
    level: Level = Level.ADAPTIVE  # Invisible Mice
    names: tuple[str, ...] = ()  # the children's, in the order in which they sit
    computer: frozenset[str] = frozenset()  # what it plays on the simulator: "goats", "mouse" or "rivals"
    hints: bool = False

    # Voice
    language: str = "en"
    talk: Talk = Talk.NORMAL
    volume: int = 7  # 1 to 10
    loudest: int = 10  # the parents' limit on that
    sound_card: str | None = None  # as `aplay -l` names it; None to find the speaker
    own_clips: Path | None = None  # the family's recordings

    # Electronics
    board: BoardKind = BoardKind.SIM
    kit: Kit = Kit.DUAL
    wiring: Wiring | None = None  # None for the kit's default
    dead_holes: tuple[int, ...] = ()  # whatever their sensors say is ignored
    positions: Mapping[int, tuple[float, float]] = field(default_factory=lambda: THREE_ROWS)  # in pitches
    pitch_mm: float = 37.0
    i2c_bus: int = 1
    port: str | None = None  # the Pico's; None to find it
    buttons: Mapping[Button, int] = field(default_factory=lambda: pins.PI_BUTTONS)
    rgb_led: tuple[int, ...] = pins.PI_RGB  # three pins, or none
    goat_leds: tuple[int, ...] = ()  # plain lamps, which take the colour lamp's place
    mouse_led: int | None = pins.PI_MOUSE_LED
    strip: bool = False

    # In the box
    data_dir: Path | None = None  # None for the user's data folder
    recordings_mb: int = 100
    idle_shutdown_minutes: int = 30  # 0 for never

    config_file: Path | None = field(default=None, compare=False)  # where all this was read from
    configured: frozenset[str] = field(default=frozenset(), compare=False)  # the fields from a file or flag
    chosen: frozenset[str] = field(default=frozenset(), compare=False)  # and those from the menu or the page

    def __post_init__(self) -> None:
        if self.roller not in (None, *Roller):
            raise UserError(f'the roller is "players" or "box", not {self.roller!r}')
        if self.roller not in (None, *rollers_for(self.kit)):
            raise UserError(f'the {self.kit} kit cannot see a bare tuft, so the roller must be "players"')

    @property
    def has_buttons(self) -> bool:
        """The tick and the cross, without which no question can be answered."""
        return Button.YES in self.buttons and Button.NO in self.buttons

    @property
    def leds(self) -> dict[str, Led]:
        """Those that the box has, by name."""
        names = ("goat-1", "goat-2", "goat-3") if self.goat_leds else ("red", "green", "blue")
        leds = {names[place]: Led(place, pin) for place, pin in enumerate(self.goat_leds or self.rgb_led)}
        return leds if self.mouse_led is None else leds | {"mouse": Led(3, self.mouse_led)}

    @property
    def volume_in_force(self) -> int:
        return min(self.volume, self.loudest)

    @property
    def who_rolls(self) -> Roller:
        """Unless it is set, the players do wherever the box can learn of the mouse's turns."""
        if self.roller:
            return Roller(self.roller)
        sees_nibbles = self.kit is not Kit.TUFT
        can_be_told = Button.MOUSE in self.buttons or {Button.ROLL, Button.DONE} <= self.buttons.keys()
        return Roller.PLAYERS if sees_nibbles or can_be_told else Roller.BOX

    @property
    def opening_ms(self) -> int:
        """For how long every output holds a call back, on this kit."""
        return self.timings.for_kit(self.kit).opening
