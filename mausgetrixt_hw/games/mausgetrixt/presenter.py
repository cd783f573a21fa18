"""The show around Mausgetrixt: names, a riddle, the cheeky mouse, suspense, and the story at the end."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import NamedTuple

from mausgetrixt_hw.base.cues import Cue, CueKind
from mausgetrixt_hw.box.offers import Offer, Proposal
from mausgetrixt_hw.box.show import Memory, Presenter, seated
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.games.mausgetrixt import calls
from mausgetrixt_hw.games.mausgetrixt.calls import LADDER, MOST_WINS, Story, Where
from mausgetrixt_hw.garden import calls as referee
from mausgetrixt_hw.garden.pieces import Face
from mausgetrixt_hw.garden.rules import HouseRules, Reason, Side
from mausgetrixt_hw.settings import Settings

Positions = Mapping[int, tuple[float, float]]

RIDDLE_AT, ANSWER_AT = 4, 12  # pieces hung. No instruction follows these, in any set-up.
LAST_ROOTS = 3
STREAK, DRY_SPELL = 3, 4  # finds and misses in a row
CHEEK_EVERY = 4  # finds, and nibbles
FAR_BEHIND = 3  # roots that the mice lead by
SOIL_TILES = 2  # by then everybody knows
WINS_RUNNING = 3  # of one side, after which a house rule is offered

_WINS = (referee.GOATS_WIN, referee.MOUSE_WINS)
_WHOSE_TURN = (referee.NEXT_GOAT, referee.GO_ON)
# Whoever has to listen to one of these gets no chatter on top.
_SERIOUS = (
    referee.QUESTION,
    referee.MISHAP,
    referee.CORRECTION,
    referee.UNDONE,
    referee.TEACH,
    referee.SENSORS_LOST,
)
_MUDDLES = (referee.MISHAP, referee.UNDONE, referee.CORRECTION, referee.BLUNDER, referee.LAST_MOUSE)
_LONG_STREAK = 4


class Cast(NamedTuple):
    """Which child sits where in one round. None is the computer, or somebody without a name."""

    mouse: str | None
    goats: list[str | None]
    watching: list[str]  # there is no seat for these children


def cast_of(view: Json, settings: Settings, rounds_played: int) -> Cast:
    """The children take the seats that the computer does not. Between goats and mouse, they take turns."""
    names, computer = list(settings.names), settings.computer
    free = 0 if "goats" in computer else view["goats"]
    mouse = None
    if len(names) > free:
        first = rounds_played % len(names)
        names = names[first:] + names[:first]
        mouse = None if "mouse" in computer else names.pop(0)
    return Cast(mouse, seated(names[:free], view["goats"]), names[free:])


@dataclass
class SoFar:
    """A game as the goats remember it, from the public cues and view alone. All comments draw on this."""

    hung: int = 0
    finds: int = 0
    nibbles: int = 0
    streak: int = 0  # finds in a row, or misses if it is negative
    best_streak: int = 0
    roots_left: int | None = None
    goat: int | None = None  # who was called last
    puller: int | None = None  # the same, if they have entered their roll
    has_rolled: bool = False  # without entered rolls, misses go unseen, so nobody can tell a streak
    first_catcher: int | None = None
    was_far_behind: bool = False
    has_caught_up: bool = False
    met_a_mouse_again: bool = False  # in the latest catch
    remembered_a_mouse: bool = False  # in any
    seen: dict[int, str | None] = field(default_factory=dict)  # the colour at each hole that was a miss
    is_muddled: bool = False  # things may no longer hang where they were hidden

    def hear(self, cue: Cue, view: Json) -> None:
        kind, pulled = cue.kind, view.get("pulled")
        if kind is referee.HUNG:
            self.hung += 1
        elif kind in (referee.NEXT_GOAT, referee.GO_ON):
            self.goat, self.puller = int(cue.facts["goat"]) if cue.facts else None, None
        elif kind is referee.ROLL:
            self.puller, self.goat, self.has_rolled = self.goat, None, True
        elif kind is referee.MISS:
            self.streak, self.has_rolled = min(self.streak, 0) - 1, False
            self._see(pulled)
        elif kind in (referee.ROOT, referee.MOUSE):
            found = None if cue.is_belated else pulled
            self._find(found, is_mouse=kind is referee.MOUSE, is_first_mouse=view["mice"] == 1)
        elif kind is referee.NIBBLE:
            self.nibbles += 1
        elif kind is referee.ROOTS_LEFT:
            self.roots_left = int(cue.facts["count"])
        elif kind in _MUDDLES:
            self.is_muddled, self.seen = True, {}
            self.streak = self.streak if kind is referee.LAST_MOUSE else 0

    def take_stock(self, view: Json) -> None:
        self.was_far_behind |= view["eaten"] - view["roots"] >= FAR_BEHIND
        self.has_caught_up |= self.was_far_behind and view["roots"] >= view["eaten"]

    def _see(self, pulled: Json | None) -> None:
        if pulled and not self.is_muddled:
            self.seen[pulled["hole"]] = pulled["colour"]

    def _find(self, pulled: Json | None, is_mouse: bool, is_first_mouse: bool) -> None:
        was_seen = pulled is not None and self.seen.pop(pulled["hole"], "never") != "never"
        self.finds += 1
        self.streak, self.has_rolled = max(self.streak, 0) + 1 if self.has_rolled else 0, False
        self.best_streak = max(self.best_streak, self.streak)
        if is_mouse:
            self.met_a_mouse_again = was_seen
            self.remembered_a_mouse |= was_seen
            self.first_catcher = self.puller if is_first_mouse else self.first_catcher
        elif self.roots_left:
            self.roots_left -= 1


class GardenPresenter(Presenter):
    """Adds names, a riddle, the mouse's comments and a closing story to Mausgetrixt.

    It makes at most one comment at a time, and leaves out two asides that would nag.
    """

    def __init__(self, memory: Memory) -> None:
        super().__init__(memory)
        self._round = memory.rounds
        self._game = SoFar()
        self._said: set[str] = set()  # of what is said once in a game
        self._riddle: int | None = None  # the variant that is waiting for its answer
        self._is_counted = False  # in the evening's tally

    def present(self, cues: Sequence[Cue], view: Json, settings: Settings) -> list[Cue]:
        for cue in cues:
            self._game.hear(cue, view)
        self._game.take_stock(view)
        self._keep_tally(view["winner"])
        cast, kinds = cast_of(view, settings, self._round), {cue.kind for cue in cues}
        shown = [_with_names(cue, cast) for cue in cues if not self._nags(cue)]
        if not kinds.isdisjoint(_WINS):
            return [*shown, *self._ending(view, cast, settings)]
        if view["turns"] is None:
            return [*shown, *(self._while_hiding() if referee.HUNG in kinds else ())]
        comment = self._comment(kinds, view) if kinds.isdisjoint(_SERIOUS) else []
        if shown and shown[-1].kind is referee.ROLL:
            return [*shown, *(self._before_a_pull(shown[-1], view, settings) or comment)]
        whose_turn = len(shown) - bool(shown and shown[-1].kind in _WHOSE_TURN)
        return [*shown[:whose_turn], *comment, *shown[whose_turn:]]

    def proposal(self, view: Json, settings: Settings) -> Proposal | None:
        has_named_the_next_mouse = cast_of(view, settings, self._round).mouse is not None
        plain = Proposal(Offer.PLAY_AGAIN, {}) if has_named_the_next_mouse else None
        return _house_rule(self._memory.winners, settings.rules) or plain

    def _nags(self, cue: Cue) -> bool:
        if cue.kind is referee.SOIL_TILE:
            return self._game.finds > SOIL_TILES
        count = int(cue.facts["count"]) if cue.kind is referee.ROOTS_LEFT else 0
        return count > 5 and self._game.nibbles % 3 != 1

    def _keep_tally(self, winner: str | None) -> None:
        """A win can be undone."""
        if winner and not self._is_counted:
            self._memory.winners.append(winner)
        elif self._is_counted and not winner:
            self._memory.winners.pop()
        self._is_counted = bool(winner)
        self._memory.rounds = self._round + self._is_counted

    def _while_hiding(self) -> list[Cue]:
        if self._once(calls.TUNE):
            return [calls.TUNE()]
        if self._game.hung >= RIDDLE_AT and self._once(calls.RIDDLE):
            self._riddle = self._memory.said["riddles"]
            self._memory.said["riddles"] += 1
            return [replace(calls.RIDDLE(), variant=self._riddle)]
        if self._game.hung >= ANSWER_AT and self._once(calls.ANSWER):
            return [replace(calls.ANSWER(), variant=self._riddle)]
        return []

    def _comment(self, kinds: set[CueKind], view: Json) -> list[Cue]:
        """The first of these that fits. Some are said only once in a game."""
        game, found = self._game, not kinds.isdisjoint((referee.ROOT, referee.MOUSE))
        scored = found or referee.NIBBLE in kinds
        goats_are_there = view["roots"] >= view["roots_needed"] or view["mice"] >= view["mice_needed"]
        if goats_are_there or game.roots_left == 0:
            return [calls.CAUGHT()] if referee.MOUSE in kinds else []  # the winner is about to be named
        once = {
            calls.DARE: referee.START in kinds,
            calls.ONE_ROOT_TO_GO: scored and view["roots"] == view["roots_needed"] - 1,
            calls.ONE_MOUSE_TO_GO: referee.LAST_MOUSE in kinds and not game.met_a_mouse_again,
            calls.LAST_ROOTS: scored and game.roots_left is not None and game.roots_left <= LAST_ROOTS,
            calls.COMEBACK: found and game.has_caught_up,
        }
        often = {
            calls.CAUGHT_AGAIN: referee.MOUSE in kinds and game.met_a_mouse_again,
            calls.CAUGHT: referee.MOUSE in kinds,
            calls.STREAK: found and game.streak == STREAK,
            calls.GRUMBLE: found and game.finds % CHEEK_EVERY == 1,
            calls.BOAST: referee.NIBBLE in kinds and game.nibbles % CHEEK_EVERY == 2,
            calls.COURAGE: referee.MISS in kinds and game.streak == -DRY_SPELL,
        }
        fitting = [kind for kind, fits in once.items() if fits and kind.name not in self._said]
        fitting += [kind for kind, fits in often.items() if fits]
        self._said.update(kind.name for kind in fitting[:1])
        return [kind() for kind in fitting[:1]]

    def _before_a_pull(self, roll: Cue, view: Json, settings: Settings) -> list[Cue]:
        hints = hint(str(roll.facts["face"]), self._game.seen, settings.positions) if settings.hints else []
        can_win = view["roots"] == view["roots_needed"] - 1 or view["mice"] == view["mice_needed"] - 1
        is_tense = can_win or calls.LAST_ROOTS.name in self._said
        return hints or ([calls.HEARTBEAT()] if is_tense else [])

    def _ending(self, view: Json, cast: Cast, settings: Settings) -> list[Cue]:
        next_mouse = cast_of(view, settings, self._round + 1).mouse
        whose_turn = [calls.NEXT_MOUSE().naming(name=next_mouse)] if next_mouse else []
        return [*story(self._game, view, cast.goats), *tally(self._memory.winners), *whose_turn]

    def _once(self, kind: CueKind) -> bool:
        is_first, self._said = kind.name not in self._said, self._said | {kind.name}
        return is_first


def _house_rule(winners: list[str], rules: HouseRules) -> Proposal | None:
    """One step on the ladder towards the side that keeps losing, after each third win running."""
    running = len(list(takewhile(lambda side: side == winners[-1], reversed(winners))))
    if not running or running % WINS_RUNNING:
        return None
    if winners[-1] == Side.GOATS:
        roots = min((step for step in LADDER if step > rules.roots_to_win), default=None)
    else:
        roots = max((step for step in LADDER if step < rules.roots_to_win), default=None)
    if roots is None:
        return None
    return Proposal(LADDER[roots], {"rules": replace(rules, roots_to_win=roots)}, goal=roots)


def _with_names(cue: Cue, cast: Cast) -> Cue:
    if cue.kind is referee.NEXT_GOAT:
        return cue.naming(name=cast.goats[int(cue.facts["goat"]) - 1])
    if cue.kind is referee.START:
        return cue.naming(name=cast.goats[0])
    return cue.naming(name=cast.mouse) if cue.kind is referee.WELCOME else cue


def hint(face: str, seen: Mapping[int, str | None], positions: Positions) -> list[Cue]:
    """Where the goats have last seen the colour. That piece may well have been nibbled since."""
    fitting = [(hole, colour) for hole, colour in seen.items() if colour and face in (colour, Face.CLOVER)]
    return [calls.HINT(colour=colour, where=_where(hole, positions)) for hole, colour in fitting[-1:]]


def _where(hole: int, positions: Positions) -> Where:
    axes = zip(positions[hole], zip(*positions.values(), strict=True), strict=True)
    outer_sides = sum(min(own - min(all_of), max(all_of) - own) < 0.5 for own, all_of in axes)
    return (Where.MIDDLE, Where.EDGE, Where.CORNER)[outer_sides]


def story(game: SoFar, view: Json, goats: Sequence[str | None]) -> list[Cue]:
    """One thing that stood out, one thing that the goats did well, and the mouse's last word."""
    won = view["winner"] == Side.GOATS
    stood_out = [calls.STORY(about=about) for about in _what_stood_out(game, view, won)[:1]]
    if game.first_catcher and len(goats) > 1:
        praise = [calls.CATCHER(goat=game.first_catcher).naming(name=goats[game.first_catcher - 1])]
    else:
        praise = [calls.HARVEST(count=min(view["roots"], 18))] if view["roots"] else []
    return [calls.THE_END(), *stood_out, *praise, calls.MOUSE_HAS_LOST() if won else calls.MOUSE_HAS_WON()]


def tally(winners: Sequence[str]) -> list[Cue]:
    """From the second game on, and for as long as there are words for it."""
    wins = {side: winners.count(side) for side in Side}
    is_worth_saying = len(winners) > 1 and max(wins.values()) <= MOST_WINS
    return [calls.TALLY(side=side, wins=count) for side, count in wins.items() if count and is_worth_saying]


def _what_stood_out(game: SoFar, view: Json, won: bool) -> list[Story]:
    mice_were_near = game.roots_left is not None and game.roots_left <= 2
    goats_were_near = view["roots"] == view["roots_needed"] - 1 or view["mice"] == view["mice_needed"] - 1
    candidates = {
        Story.COMEBACK: won and game.was_far_behind,
        Story.CLOSE: mice_were_near if won else goats_were_near,
        Story.MEMORY: game.remembered_a_mouse,
        Story.STREAK: game.best_streak >= _LONG_STREAK,
        Story.ALL_MICE: view["reason"] == Reason.MICE_CAUGHT,
        Story.FEAST: not won,
    }
    return [about for about, is_true in candidates.items() if is_true]
