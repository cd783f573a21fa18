"""A simulated family that plays Mausgetrixt, with the real die or with the box rolling."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, Self

from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.garden.options import Roller, SetupMode
from mausgetrixt_hw.garden.pieces import Face, Kind, Piece
from mausgetrixt_hw.garden.rules import Outcome, Score
from mausgetrixt_hw.sensing.kits import HOLES, Kit
from mausgetrixt_hw.sim.players.family import FUSS, GRAB, PATIENCE, REACTION, THINK, Family
from mausgetrixt_hw.sim.players.habits import Habits, Time
from mausgetrixt_hw.sim.players.strategies import GOAT_PLAYERS, MOUSE_PLAYERS
from mausgetrixt_hw.sim.table import Table

PASS_THE_DIE, NEXT_PIECE, BLUFF, ADMIRE = Time(3.5, 0.5), Time(1.2, 0.3), Time(0.9, 0.8), Time(7, 0.1)
GOAT_FACES = [face for face in Face if face is not Face.MOUSE]
KEEPS, NIBBLES = ("root", "mouse"), ("nibble", "blunder")
_ENDS_HIS_TURN = (*NIBBLES, "no-nibble", "look-again", "roll", "start")
_ENDS_A_QUESTION = (*KEEPS, *_ENDS_HIS_TURN, "miss", "mouse-turn", "correction", "goats-win", "mouse-wins")


@dataclass(eq=False)
class Turn:
    """What really happened in a turn. Times are the table's, in milliseconds."""

    result: str  # named as the cue that would call it
    piece: Piece | None
    began: int  # when the hand went to the tuft or the piece
    clear: int = 0  # when a goat's tuft had left the sensors
    back: int | None = None  # and when it went back


class Round(NamedTuple):
    """A game as it ended on the table."""

    turns: list[Turn]
    score: Score
    outcome: Outcome | None


class Children(Family):
    """One mouse player and the goats, who roll in turn. `rounds` has the truth about each of their games."""

    def __init__(
        self,
        table: Table,
        seed: int | str | None,
        habits: Habits,
        goats: str = "ordinary",
        mouse: str = "random",
    ) -> None:
        super().__init__(table, seed, habits)
        self.goats, self.mouse = GOAT_PLAYERS[goats](self.rng, self.rules), MOUSE_PLAYERS[mouse](self.rng)
        self.turns: list[Turn] = []
        self.rounds: list[Round] = []
        self.on_wiggles: Callable[[list[int]], object] = lambda holes: None
        self.box_rolls = self.settings.who_rolls is Roller.BOX  # for as long as they obey it
        self._forgets = self.rng.uniform(*habits.forgets)
        self._held: dict[int, Turn] = {}  # by hole: the tufts that are still to go back
        self._owed_nibbles, self._tune_is_on = 0, False  # of the mouse's turns that the box has called
        self._uncalled: list[Turn] = []  # keeps that the box has said nothing about
        self._in_question: Turn | None = None  # the keep that it has asked about, and will call next
        self._question: Cue | None = None
        self._objecting = self._asked_about_a_keep = self._nibble_is_untold = self._done_playing = False
        if habits.lost_root:
            root = self.rng.choice(self.rules.pieces[self.rules.mice :])
            self.rules = replace(self.rules, lost=(*self.rules.lost, root))
        if habits.tufts_in:
            self.hands.clear(tufts_in=True)

    @property
    def last_mouse(self) -> bool:
        return self.score.mice == self.rules.mice - 1

    def holes_with(self, kind: Kind) -> list[int]:
        pieces = self.hands.pieces
        return [hole for hole in self.hands.planted if (piece := pieces[hole]) and piece.kind is kind]

    def play(self) -> Self:
        self._play_a_round()
        if self.habits.second_round:
            self.wait(FUSS)
            if self.habits.second_round == "cleared":
                self.clear_away()
                self.wait(THINK)
            self._play_a_round()
        return self

    def _play_a_round(self) -> None:
        self.set_up()
        most_turns = self.rng.randint(3, 20) if self.habits.tidies_up else None
        obedient_turns = self.rng.randint(0, 8) if self.habits.own_die else None
        while not self.outcome and len(self.turns) != most_turns:
            self.box_rolls &= len(self.turns) != obedient_turns
            self._next_turn()
        self.finish()

    def finish(self) -> None:
        self._catch_up()
        self.rounds.append(Round(self.turns, self.score, self.outcome))
        self.hands.note(f"stop playing, with {self.score}")
        self._done_playing = True
        super().finish()

    # The hiding

    def set_up(self) -> None:
        """Hang whatever is not in the garden, and wait for the word to start."""
        self.wait(GRAB)
        self.score, self.turns, self._uncalled, self._done_playing = Score(), [], [], False
        self.goats.memory.clear()
        self.covered.clear()
        if self.habits.tufts_in and self.was_told("clear-garden"):
            self.clear_away()
        self._hide()
        if self.habits.swaps:
            self._swap(*self.shuffled(self.holes_with(Kind.ROOT) + self.holes_with(Kind.MOUSE))[:2])
        self._wait_for_the_start()
        if self.chance(self.habits.dead_sensor):
            self.set_dead(self.rng.choice(HOLES))

    def _hide(self) -> None:
        hands = self.hands
        self.told.pop("start", None)
        out = [hole for hole in HOLES if hole not in hands.planted]
        hands.pieces |= dict.fromkeys(out)
        if self.settings.kit is not Kit.TUFT or hands.planted or "hang-below" in self.told:
            self.plant(dict.fromkeys(out))
        pieces = self._order(Counter(self.rules.pieces) - Counter(filter(None, hands.pieces.values())))
        holes = self.shuffled([hole for hole in HOLES if not hands.pieces[hole]])
        unlucky = self.rng.choice(holes) if self.habits.drops_out else None
        for hole, piece in zip(holes, pieces, strict=False):
            self.table.listen()
            if hole == unlucky:
                self._drop_out(hole)
            self.wait(NEXT_PIECE)
            self.hide(hole, piece)

    def _order(self, missing: Counter[Piece]) -> list[Piece]:
        mice, roots = ([piece for piece in missing.elements() if piece.kind is k] for k in reversed(Kind))
        order, setup = self.habits.order, self.settings.setup
        if order == "roots-anywhere" or setup is SetupMode.MICE_FIRST:
            self.rng.shuffle(roots)
        pieces = roots + mice if order == "roots-first" else mice + roots
        if order == "all-anywhere" or setup is SetupMode.FREE:
            self.rng.shuffle(pieces)
        return pieces

    def hide(self, hole: int, piece: Piece) -> None:
        hands, from_below = self.hands, hole in self.hands.planted
        if self.chance(self.habits.slips / 3):  # he thinks better of his first choice
            other = self.rng.choice([each for each in HOLES if not hands.pieces[each]])
            if from_below:
                hands.hang(other, piece)
            else:
                hands.plant(other, piece)
            self.busy(NEXT_PIECE)
            if from_below:
                hands.take(other)
            else:
                hands.lift(other)
            hands.pieces[other] = None
            self.busy(Time(1.7, 0.2))
        if from_below:
            hands.hang(hole, piece)
        else:
            hands.plant(hole, piece)
        if self.chance(self.habits.slips / 3):
            self.busy(NEXT_PIECE)
            self.wiggle(hole, Time(0.5, 0.5))
        if self.chance(self.habits.mashes / 2):
            self.press(self.rng.choice(list(Face)))

    def _drop_out(self, hole: int) -> None:
        def unplug(unplugged: bool) -> None:
            self.hands.note(f"the bus {'fails' if unplugged else 'is back'}")
            self.table.set_unplugged(unplugged)

        set_lost = unplug if self.habits.drops_out == "bus" else partial(self.set_dead, hole)
        set_lost(True)
        self.later(self.ms(Time(4, 0.7)), partial(set_lost, False))

    def _swap(self, one: int, other: int) -> None:
        self.wait(THINK)
        pieces = {}
        for hole, to in ((one, other), (other, one)):
            pieces[to] = self.hands.take(hole)
            self.busy(GRAB)
        for hole in self.shuffled([one, other]):
            self.hands.hang(hole, pieces[hole])
            self.busy(GRAB)

    def _wait_for_the_start(self) -> None:
        """The goats keep their eyes closed until they are told, or until they are fed up."""
        self.wait(THINK)
        if not self.box_rolls and not self.chance(self._forgets):
            self.press("done")
        while True:
            self.wait(PATIENCE, until=lambda: self.told.keys() & {"start", "show-mouse", "missing"})
            self.busy(REACTION)
            if cue := self.told.pop("show-mouse", None):
                self._show_the_mouse(str(cue.facts["colour"]))
            elif self.was_told("missing") and "start" not in self.told and not self.habits.silent:
                self.press("done")
            else:
                break
        self.told.pop("hang-below", None)

    def _show_the_mouse(self, colour: str) -> None:
        for hole in self.holes_with(Kind.MOUSE):
            if str(self.hands.pieces[hole]) == f"{colour} mouse":
                self.hands.lift(hole)
                self.busy(REACTION)
                self.hands.put_back(hole)

    # The die

    def _next_turn(self) -> None:
        if self.box_rolls:
            self.wait(PATIENCE, until=self.box_has_rolled)
        else:
            self.wait(PASS_THE_DIE)
        self.table.listen()
        self.between_turns()
        self.listen()
        if self.outcome:
            return
        if self.box_has_rolled():
            self._obey_the_box()
        else:
            self.turn(self.rng.choice(self.rules.die))

    def box_has_rolled(self) -> bool:
        return self.box_rolls and bool(self.face or self._owed_nibbles)

    def _obey_the_box(self) -> None:
        if self._owed_nibbles:
            self.wait(REACTION)
            self.mouse_turn()
            return
        self.wait(THINK)
        self.fidget()
        self.listen()
        if self.face and not self._owed_nibbles:  # or else the box has taken a touch for their pull
            self.goat_turn(self.face)

    def turn(self, face: Face) -> None:
        """Play what the real die shows."""
        self.hands.note(f"goat {len(self.turns) % self.settings.goats + 1} rolls {face}")
        late = face is not Face.MOUSE and self.chance(self.habits.late)
        if not late:
            self._enter(face)
        if face is not Face.MOUSE and not late and self.chance(self.habits.rolls_again):
            self.wait(THINK)
            face = self.rng.choice(GOAT_FACES)
            self.hands.note(f"roll again: {face}")
        self._catch_up()
        self.wait(THINK)
        self.table.listen()
        self.fidget()
        if face is Face.MOUSE:
            self.mouse_turn()
        else:
            self.goat_turn(face, late)

    def _enter(self, face: Face) -> None:
        if face is not Face.MOUSE and self.chance(self.habits.wrong_button):
            self.press(self.rng.choice([other for other in GOAT_FACES if other is not face]))
            if self.chance(0.5):
                return
            self.wait(THINK)
        is_needed = self.settings.kit is Kit.TUFT and face is Face.MOUSE
        if is_needed or not self.chance(self._forgets):
            self.press(face)

    def _begin(self, result: str, piece: Piece | None) -> Turn:
        self.listen()
        self.heard_a_winner = False  # whoever was named so far, they are playing on
        self.turns.append(Turn(result, piece, self.table.t))
        self.hands.note(f"turn {len(self.turns)}: {result}")
        return self.turns[-1]

    def take_a_break(self) -> None:
        super().take_a_break()
        self.listen()
        self._owed_nibbles = min(self._owed_nibbles, self._tune_is_on)  # other tunes played to an empty room

    # The goats

    def goat_turn(self, face: Face, late: bool = False) -> None:
        self.wait(PATIENCE, until=lambda: self.hands.planted)
        hole = self.goats.choose(face, self.hands.planted)
        if self.goats.keeps(face, self.hands.pieces[hole]):
            keep = not self.chance(self.habits.gives_back)
        else:
            keep = self.chance(self.habits.keeps_anything)
        self.pull(hole, keep)
        if late:
            self.busy(GRAB)
            self._enter(face)
        self.settle(hole)

    def pull(self, hole: int, keep: bool) -> None:
        piece = self.hands.pieces[hole]
        turn = self._begin(piece.kind if piece and keep else "miss", piece)
        self.lift(hole)
        turn.clear, self.face = self.table.t, None
        for player in (self.goats, self.mouse):
            player.saw(hole, piece, turn.result in KEEPS)
        if piece and keep:
            self.count(piece)
            self._uncalled.append(turn)
        else:
            self._held[hole] = turn

    def settle(self, hole: int) -> None:
        """Look at the tuft that was just pulled, and then put it back or keep it."""
        if self.outcome and self.habits.cheers:
            return
        look = self.ms(self.look())
        if hole in self._held:
            if self.box_rolls or not self.chance(0.4 * self.habits.fumbles):  # or only after the next roll
                self.later(look, partial(self._return, hole))
        elif self.chance(self.habits.replants):
            self.later(look + self.ms(GRAB), partial(self._replant, hole, self.turns[-1]))
        else:
            self.cover(hole)
        self.wait(Time(look / 1000 + 0.02, 0), until=self.box_has_rolled)
        if self.habits.grown_up:
            self._see_that_it_counts()

    def _see_that_it_counts(self) -> None:
        """The box has asked for a tap on `no` if it says nothing about a keep."""
        self.wait(ADMIRE, until=lambda: self.turns[-1] not in self._uncalled or self.box_has_rolled())
        if self.turns[-1] in self._uncalled and "sensors-lost" in self.told:
            self._objecting = True
            self.react()

    def _return(self, hole: int) -> None:
        if turn := self._held.pop(hole, None):
            turn.back = self.table.t
            self.put_back(hole)

    def _replant(self, hole: int, turn: Turn) -> None:
        if turn in self.turns and self.hands.planted:  # unless the garden has been cleared meanwhile
            turn.back = self.table.t
            self.hands.plant(hole, None)

    def _catch_up(self) -> None:
        for hole in list(self._held):
            self.busy(GRAB)
            self._return(hole)

    # The mouse player

    def mouse_turn(self) -> None:
        self._owed_nibbles = max(0, self._owed_nibbles - 1)
        if not self.holes_with(Kind.ROOT):  # the last one is in a goat's hand
            self._catch_up()
        move, wiggled = self.mouse.choose(self), self.mouse.bluffs(self)
        blunders = not self.last_mouse and self.holes_with(Kind.MOUSE) and self.chance(self.habits.blunders)
        hole = self.rng.choice(self.holes_with(Kind.MOUSE)) if blunders else move.hole
        for bluff in wiggled:
            self.wiggle(bluff, BLUFF)
        self.nibble(hole)
        for den in self.holes_with(Kind.MOUSE) if move.move_mouse else ():
            self.move(den, to=hole)
        if self.chance(self.habits.slips):
            self.hands.carry_under(self.rng.choice(self.hands.planted), self.rng.randint(50, 340))
            self.busy(GRAB)
        wiggled.insert(self.rng.randint(0, len(wiggled)), hole)
        while self.chance(0.45) and self._goats_look_away():
            wiggled.append(self.rng.choice(self.hands.planted))
            self.wiggle(wiggled[-1], BLUFF)
        self.goats.mouse_turn(wiggled)
        self.on_wiggles(wiggled)
        self._end_his_turn(bool(blunders))

    def nibble(self, hole: int) -> None:
        piece = self.hands.pieces[hole]
        assert piece
        self._begin("nibble" if piece.kind is Kind.ROOT else "blunder", piece)
        self.hands.take(hole)
        self.count(piece, eaten=True)
        self._nibble_is_untold = True
        self.busy(GRAB)

    def move(self, hole: int, to: int) -> None:
        piece = self.hands.take(hole)
        self.busy(GRAB)
        self.hands.hang(to, piece)
        self.busy(GRAB)

    def _goats_look_away(self) -> bool:
        self.listen()
        return self._tune_is_on or not self.box_rolls

    def _end_his_turn(self, blundered: bool) -> None:
        slips = not self.outcome and self.chance(self.habits.slips / 2)
        if not self.box_rolls and (blundered or not (slips or self.chance(self._forgets))):
            self.press("done")
        if blundered:  # he owns up if the box calls it a nibble
            self.wait(Time(1, 0))

    # What they make of the box's words

    def hear(self, cue: Cue) -> None:
        super().hear(cue)
        name = cue.kind.name
        if name == "question" or name in _ENDS_A_QUESTION:
            self._question = cue if name == "question" else None
            self._objecting = self._tick_off(name, cue.facts.get("about"))
        if name == "found" and self.turns and self.turns[-1].result in KEEPS:
            self._objecting = cue.facts["kind"] in KEEPS and cue.facts["kind"] != self.turns[-1].result
        if name == "mouse-turn" and not self._tune_is_on:
            self._owed_nibbles, self._tune_is_on = self._owed_nibbles + self.box_rolls, True
        self._tune_is_on &= name not in _ENDS_HIS_TURN
        self._owed_nibbles *= name != "start"
        self.box_rolls &= name != "own-die"
        if name == "hang":
            self.told.pop("hang-below", None)

    def _tick_off(self, call: str, about: object) -> bool:
        """Note which turn the box has spoken of. True if that is the current one, and the call is wrong."""
        last = self.turns[-1] if self.turns else None
        if call in NIBBLES:
            self._nibble_is_untold = False
            return last is not None and last.result in NIBBLES and call != last.result
        if about == "kept":
            self._asked_about_a_keep = bool(self._uncalled)
        if about == "kept" or call not in ("question", *KEEPS):
            self._in_question = None
        if call in KEEPS or about in ("keeping", "kept", "mouse"):
            kept = self._in_question or (self._uncalled.pop(0) if self._uncalled else None)
            self._in_question = None if call in KEEPS else kept
            return kept is not None and kept is last and call in KEEPS and call != kept.result
        return False

    def react(self) -> None:
        super().react()
        if self.was_told("cheer-if-won") and self.score.mice == self.rules.mice:
            self.busy(REACTION)
            self.clear_away()
        if self.habits.silent:
            return
        objected, self._objecting = self._objecting, False
        if objected:
            self._reply("no")
        if self._question and (objected or self._done_playing or not self.chance(self.habits.ignores)):
            self._answer()
        self._question = None

    def _answer(self) -> None:
        """And whatever the box asks next."""
        correcting = False
        while self._question:
            self.table.listen()
            self.busy(REACTION)
            self.listen()
            if question := self._question:
                self._question = None
                correcting |= question.facts["about"] == "blunder"
                self._reply(
                    "yes" if self._is_so(question, correcting) else "no", self.chance(self.habits.firm)
                )

    def _reply(self, button: str, hold: bool = False) -> None:
        self.press(button, hold)
        self.table.wait(0.5)
        self.listen()

    def _is_so(self, question: Cue, correcting: bool) -> bool:
        pulls = [turn for turn in self.turns if turn.result not in NIBBLES] or [Turn("miss", None, 0)]
        nibbles = ["", *(turn.result for turn in self.turns if turn.result in NIBBLES)]
        piece, counted = pulls[-1].piece, self.told.get("nibbles-counted")
        return {
            "keeping": pulls[-1].result in KEEPS,
            "kept": self._asked_about_a_keep,
            "mouse": piece is not None and piece.kind is Kind.MOUSE,
            "earlier": self.score.mice >= int(question.facts.get("mice", 0)),
            "blunder": nibbles[-1] == "blunder",
            "nibbled": nibbles[-1] == "nibble" and (correcting or self._nibble_is_untold),
            "empty": self.score.roots + self.score.eaten == self.rules.roots,
            "more": counted is not None and self.score.eaten > int(counted.facts["count"]),
        }[str(question.facts["about"])]
