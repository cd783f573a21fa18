"""How a game, or anything else that takes over the buttons, plugs into the companion."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from random import Random
from typing import Any, NamedTuple, Protocol

from mausgetrixt_hw.base.board import DIE_BUTTONS, Button, Inputs
from mausgetrixt_hw.base.cues import Cue, CueKind
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.base.installed_games import OWN_PACKAGES, PACKAGES
from mausgetrixt_hw.base.languages import Text
from mausgetrixt_hw.base.presses import Press
from mausgetrixt_hw.events import Event, Json
from mausgetrixt_hw.garden.options import Roller
from mausgetrixt_hw.sensing.kits import Kit, Readings
from mausgetrixt_hw.sensing.wiring import SensorMap
from mausgetrixt_hw.settings import Settings


class Referee(Protocol):
    """One game in progress. It is pure: the same header and events always give the same cues.

    Times are milliseconds since the game began. Cues come back stamped with theirs.
    """

    def feed(self, t: int, event: Event) -> list[Cue]:
        """Take an event, after whatever was due before `t`. An event that does not fit never raises."""

    def next_deadline(self) -> int | None:
        """When there is next something to do without an event. The greeting is due at 0."""

    def advance(self, t: int) -> list[Cue]:
        """Do whatever is due up to and at `t`."""

    def sense(self, readings: Readings | None, cage_down: bool) -> Sequence[Event]:
        """The events, if any, that these sensor values amount to. Changes nothing."""

    def interpret(self, press: Press, die: Random) -> Event | Sequence[Cue]:
        """What a press means now: an event to record and feed, or just something to say. Changes nothing."""

    @property
    def begun(self) -> bool:
        """Whether there is any play that starting afresh would lose."""

    @property
    def finished(self) -> bool: ...

    @property
    def asking(self) -> bool:
        """Whether a question is open, so that a long press of yes or no is its answer."""

    @property
    def overtaken(self) -> bool:
        """Whether the players have begun to set up the next round, without being asked."""

    def handover(self) -> Json:
        """Keys for the next game's header, so that it starts from what has been set up so far."""

    def score(self) -> Json:
        """The public score. Whenever it changes it is saved, so it must change with every finished turn."""

    def view(self) -> Json:
        """All that everyone at the table may see, for the page."""

    def secrets(self) -> Json:
        """What only the mouse player, or anyone after the game, may see."""

    def verdict(self) -> Json:
        """The result as `replay` prints it, without what was said."""


@dataclass(frozen=True)
class Start:
    """All that a new game's header is made from."""

    settings: Settings
    sensors: SensorMap | None = None
    die: Random = field(default_factory=Random)
    notes: Mapping[str, int] = field(default_factory=dict)  # what its presenter kept from earlier games


class Question(NamedTuple):
    """What a new box asks in order to settle a choice, and the value for each answer."""

    name: str
    yes: str
    no: str


@dataclass(frozen=True)
class Choice:
    """A setting with a few values, as the menu, the page and the command line offer it.

    It is named after its field of `Settings`. A subclass translates where that field holds something else.
    """

    name: str
    values: Sequence[str | int]
    flag: str | None = None  # what --help says, if the command line has it
    first_question: Question | None = None
    offers: Collection[str] = ()  # the phrases with which a presenter may propose to change it

    def is_open(self, settings: Settings) -> bool:
        """Whether this box leaves anything to choose."""
        return True

    def value_in(self, settings: Settings) -> Any:
        return getattr(settings, self.name)

    def changes(self, value: Any, settings: Settings) -> dict[str, Any]:
        return {self.name: value}


class Onlooker:
    """How the page makes sense of a game's views. This one knows only their `turns` and `winner`."""

    def cast(self, view: Json, settings: Settings, rounds_played: int) -> Json:
        """Which child sits where. Under "watching" go those for whom there is no seat."""
        return {"players": list(settings.names)}

    def who_played(self, names: Sequence[str], computer: Collection[str]) -> Sequence[str]:
        """For the list of past games."""
        return names

    def shown(self, view: Json, before: Json) -> Json:
        """The public view, without any change since `before` that would give a secret away."""
        return view

    def is_setting_up(self, view: Json) -> bool:
        """A past game is shown without these moments."""
        return False

    def is_counting(self, view: Json, button: str) -> bool:
        """Whether this button counts a number up or down, so that quick clicks are all meant."""
        return False

    def begins_a_turn(self, cue: Cue, view: Json) -> bool:
        """One that no press has begun. The page then clears its captions."""
        return False

    def has_gone_on(self, before: Json, view: Json) -> bool:
        """The page then stops saying what was taken back."""
        return (view.get("turns") or 0) > (before.get("turns") or 0)

    def ends_a_chapter(self, before: Json, view: Json) -> bool:
        """The view of the secrets then closes."""
        return view.get("winner") != before.get("winner")


@dataclass(frozen=True)
class Game:
    """All that the companion needs to know of a game. It is `GAME` in the file entry.py of its package."""

    name: str
    header: Callable[[Start], Json]  # the game's own keys of a new recording
    referee: Callable[[Json], Referee]  # from a header; a bad one is a UserError
    events: Callable[[Json], list[Event]]  # from a line; unknown keys are skipped, bad values are a UserError
    public_fields: Collection[str] | None  # of the referee's view, what the goats' page gets; None for all
    presenter: Callable[..., Any] | None = None  # a class that adds names and comments: see box/show.py
    press_sounds: Mapping[type[Event], Cue] = field(default_factory=dict)  # at once, as an event may wait
    rules_aloud: Sequence[Cue] = ()
    rules_if_box_rolls: Sequence[Cue] = ()  # in their place, for a game that leaves the choice
    choices: Sequence[Choice] = ()  # its own settings: `CHOICES` in its choices.py
    onlooker: Onlooker = field(default_factory=Onlooker)
    in_a_terminal: Callable[[Settings], Settings] = lambda settings: settings  # where the computer joins in
    sensor_events: tuple[type[Event], ...] = ()  # those that no press has caused
    hiding_ends: CueKind | None = None  # when this is said, a real piece hangs under every tuft
    reads_files: bool = False  # its `header` does, which is then not made on the scan thread
    needs_sensors: bool = False  # the garden's
    needs_buttons: bool = False  # a die, the flag, the tick and the cross: the box's, or else the page's
    has_roles: bool = False  # which can be passed on for the next round
    has_hints: bool = False  # which its presenter gives
    plays_by_itself: bool = False  # whatever the roller is set to
    kits: Collection[Kit] = tuple(Kit)  # that it can be played with

    def is_led_by_the_box(self, referee: Referee) -> bool:
        """Then its clock stops while the menu is open, or it would talk over that."""
        return self.plays_by_itself or referee.view().get("roller") == Roller.BOX

    def rules_for(self, referee: Referee | None) -> Sequence[Cue]:
        """The rules to read aloud, as this game is being played."""
        if self.rules_if_box_rolls and referee and self.is_led_by_the_box(referee):
            return self.rules_if_box_rolls
        return self.rules_aloud

    def can_do_with(self, buttons: Collection[Button]) -> bool:
        has_a_die = Button.ROLL in buttons or all(face in buttons for face in DIE_BUTTONS)
        has_the_rest = all(button in buttons for button in (Button.DONE, Button.YES, Button.NO))
        return not self.needs_buttons or (has_a_die and has_the_rest)

    def check_kit(self, kit: Kit) -> None:
        if kit not in self.kits:
            raise UserError(Text("terminal", "wrong-kit", kit=kit, game=self.name, kits=", ".join(self.kits)))


def part_of(game: str, part: str) -> Any:
    """Loads a file of a game's package, such as "scene". None if it has no such file."""
    module = f"{PACKAGES[game]}.{part}"
    try:
        return import_module(module) if find_spec(module) else None
    except Exception as error:  # another package may have any fault
        raise UserError(f"the game {game} cannot be loaded: {error}") from error


@cache
def game_named(name: str) -> Game:
    game = getattr(part_of(name, "entry"), "GAME", None)
    if not isinstance(game, Game):
        raise UserError(f"the game {name} cannot be loaded: it has no entry.py with a GAME")
    return game


def working_games() -> list[Game]:
    """All that can be loaded. A broken one is an error only for whoever asks for it by name."""
    games = []
    for name in PACKAGES:
        with suppress(UserError):
            games.append(game_named(name))
    return games


def choices_of_the_games() -> list[Choice]:
    """Without loading any referee. A game from another package has none, as it has no field in `Settings`."""
    return [choice for game in OWN_PACKAGES for choice in part_of(game, "choices").CHOICES]


def onlooker_of(view: Json) -> Onlooker:
    """That of the game which this view is of. The page's may be a moment behind the game that is on."""
    return game_named(view["game"]).onlooker if view else Onlooker()


class Mode(Protocol):
    """Takes over sensors and buttons until it is finished, as the menu and calibration do.

    A class that derives from it can leave out the first three methods.
    """

    def sense(self, t: int, inputs: Inputs) -> list[Cue]:
        """Called once at the start, and whenever an input changes."""
        return []

    def next_deadline(self) -> int | None:
        return None

    def advance(self, t: int) -> list[Cue]:
        return []

    def press(self, t: int, press: Press) -> list[Cue]: ...

    @property
    def finished(self) -> bool: ...
