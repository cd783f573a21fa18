"""Pairs of games that differ only in the mouse player's secrets."""

from itertools import pairwise
from random import Random

from mausgetrixt_hw.announce.catalogue import Narrator
from mausgetrixt_hw.announce.lights import LightShow
from mausgetrixt_hw.garden.options import SetupMode
from mausgetrixt_hw.garden.pieces import DIE, Face, Kind
from mausgetrixt_hw.garden.rules import Garden, Nibble, Pull
from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.sim.bed import Bed
from mausgetrixt_hw.sim.bridge_rig import BridgeRig
from mausgetrixt_hw.sim.hands import HARD, SLIGHT
from mausgetrixt_hw.sim.ring_rig import RingRig
from tests.scenes import Scene

MOUSE_TURN_MS = 9000
GOAT_TURN_MS = 10_000
WAYS_TO_PLAY = [(kit, presses) for kit in Kit for presses in (1.0, 0.5, 0.0, "box")]
WAYS_TO_PLAY.remove((Kit.PIECE, "box"))


def _exact(kit):
    """Seatings and neighbours' fields would move the moment at which a pull is read."""
    if kit.has_switches:
        return {}
    bed = Bed()
    if kit is Kit.RING:
        return {"bed": bed, "rig": RingRig(bed, Random(0), seating_scatter=0, pitch_mm=500)}
    return {
        "bed": bed,
        "rig": BridgeRig(bed, kit, Random(0), seating_scatter=0, noise=0, drift=0, pitch_mm=500),
    }


class Twin:
    """One of two tables. The goats act alike at both; `secret` drives the mouse player."""

    def __init__(self, kit, setup, seed, secret, dead, roller="players"):
        show = {"show": True, "hints": True, "names": ("Ida", "Tom", "Ute")} if seed % 4 else {}
        self.table, self.secret = (
            Scene(kit, setup, seed=seed, roller=roller, **show, **_exact(kit)),
            Random(secret),
        )
        self.garden = Garden.shuffled(Random(seed))
        order = sorted(
            self.garden.tufts, key=lambda hole: self.garden.rules.pieces.index(self.garden.tufts[hole])
        )
        self.table.set_up({hole: self.garden.tufts[hole] for hole in order})
        if dead:
            self.table.set_dead(dead)
        self.table.wait(3)
        self.views = [(0, self.table.view)]
        self.table.companion.on_tick.append(self._look)

    def _look(self, t):
        if (view := self.table.view) != self.views[-1][1]:
            self.views.append((t, view))

    def mouse_turn(self, presses_face, presses_done, may_press=True):
        table, secret, start = self.table, self.secret, self.table.t
        self.garden.apply(Face.MOUSE)
        table.roll("mouse") if presses_face else table.wait_ms(secret.randint(10, 1000))
        move = Nibble(
            secret.choice(self.garden.holes_with(Kind.ROOT)), self.garden.last_mouse and secret.random() < 0.6
        )
        den, last_moment = (
            self.garden.holes_with(Kind.MOUSE)[0],
            not move.move_mouse and secret.random() < 0.5,
        )
        if not last_moment:
            table.nibble(move.hole)
        if move.move_mouse:
            table.move_mouse(den, to=move.hole)
        for hole in secret.sample(table.hands.planted, secret.randint(0, 2)):
            table.hands.wiggle(hole, secret.randint(50, 1200), secret.choice([SLIGHT, HARD]))
        if last_moment:  # so that the nibble is still settling when the turn ends
            self._wait_until(start + MOUSE_TURN_MS - 200)
            table.hands.take(move.hole)
        self._wait_until(start + MOUSE_TURN_MS)
        self.garden.apply(move)
        # A root that may be the last is told after a stillness, which would show when he took it.
        if presses_done or (may_press and len(self.garden.holes_with(Kind.ROOT)) <= self.garden.score.mice):
            table.press("done")

    def goat_turn(self, face, hole, seed, presses_face, bluffs_early, lasts=GOAT_TURN_MS):
        table, piece, start = self.table, self.garden.tufts[hole], self.table.t
        keep = piece is not None and face.matches(piece.colour)
        self.garden.apply(face)
        self.garden.apply(Pull(hole, keep))
        table.hands._rng.seed(seed)
        table.roll(face) if presses_face else table.wait(2)
        table.pull(hole)
        if not keep:
            table.put_back(hole)
        elif bluffs_early and not self.garden.outcome():  # for the next turn, while the keep's look time runs
            table.wait_ms(self.secret.randint(10, 2000))
            table.hands.wiggle(
                self.secret.choice(table.hands.planted),
                self.secret.randint(50, 2500),
                self.secret.choice([SLIGHT, HARD]),
            )
        if lasts:
            self._wait_until(start + lasts)

    def boxs_roll(self):
        """None if it rolls no more."""
        for _ in range(300):
            if self.table.view["waiting"] in ("pull", "mouse"):
                return Face(self.table.view["face"])
            self.table.wait(0.1)
        return None

    def led_turn(self, face, hole, seed):
        if face is Face.MOUSE:
            self.mouse_turn(presses_face=False, presses_done=False, may_press=False)
            self.table.wait(1.6)  # to the end of the tune
        else:
            self.goat_turn(face, hole, seed, presses_face=False, bluffs_early=False, lasts=0)

    def _wait_until(self, t):
        assert self.table.t < t
        self.table.wait_ms(t - self.table.t)

    def knows_for_sure(self, hole, face):
        """Whether a piece in hand is called or asked about is the one leak that is accepted."""
        return {
            name.split()[1] if name and face in ("clover", name.split()[0]) else None
            for name in self.table.may_hold(hole)
        }

    @property
    def cues(self):
        """Up to the winner, after which the layout is revealed on purpose."""
        cues = self.table.heard
        return cues[
            : next((i + 1 for i, cue in enumerate(cues) if cue.kind.name.endswith(("-win", "-wins"))), None)
        ]


def play_twins(kit, setup, seed, dead=None, turns=40, presses=1.0):
    twins, goats = [Twin(kit, setup, seed, f"{seed} {n}", dead) for n in (1, 2)], Random(seed)
    mice = twins[0].garden.holes_with(Kind.MOUSE)
    script = [(Face.CLOVER, hole) for hole in mice[:2] if seed % 2 and hole != dead]  # on to the last mouse
    script += [(goats.choice(DIE), None) for _ in range(turns + 1)]
    for turn, ((face, hole), (next_face, _)) in enumerate(pairwise(script)):
        if twins[0].garden.outcome():
            break
        # A nibble at a dead hole shows only by a press, so that count would differ.
        needed = kit is Kit.PIECE or (face is Face.MOUSE and (kit is Kit.TUFT or dead))
        presses_face = goats.random() < presses or needed
        if face is Face.MOUSE:
            presses_done = goats.random() < 0.7 * presses
            for twin in twins:
                twin.mouse_turn(presses_face, presses_done)
        elif hole := hole or _alike(twins, face if presses_face else Face.CLOVER, dead, goats):
            for twin in twins:
                twin.goat_turn(face, hole, turn, presses_face, bluffs_early=next_face is Face.MOUSE)
    for twin in twins:  # but after a pull that ends the game, a question may hold up one of the wins
        twin.table.wait(0 if twin.garden.outcome() and face is not Face.MOUSE else 40)
    return twins


def play_led_twins(kit, setup, seed, turns=40):
    twins, goats = [Twin(kit, setup, seed, f"{seed} {n}", None, "box") for n in (1, 2)], Random(seed)
    for turn in range(turns):
        face, others = (twin.boxs_roll() for twin in twins)
        if face is None or face is not others or twins[0].garden.outcome():
            break
        hole = None if face is Face.MOUSE else _alike(twins, face, None, goats)
        if face is not Face.MOUSE and not hole:
            break
        for twin in twins:
            twin.led_turn(face, hole, turn)
    return twins


def _alike(twins, entered, dead, goats):
    """A hole at which both tables pull up the same thing, and know as much about it."""
    one, other = twins
    holes = [
        hole
        for hole, piece in one.garden.tufts.items()
        if hole != dead
        and piece == other.garden.tufts[hole]
        and one.knows_for_sure(hole, entered) == other.knows_for_sure(hole, entered)
    ]
    return goats.choice(holes) if holes else None


def words(cues):
    narrator = Narrator()
    return [(cue.t, cue.kind.name, dict(cue.facts), narrator.text(cue)) for cue in cues]


def lamps(cues):
    show, seen = LightShow(400), []
    for cue, following in zip(cues, [*cues[1:], cues[-1].at(cues[-1].t + 5000)], strict=True):
        show.announce(cue)
        t = cue.t
        while t is not None and t < following.t:
            seen.append((t, show.lamps(t)))
            t = show.next_change(t)
    return seen


def play_pair(kit, presses, seed):
    """Set-ups take turns, and one pair in five has a dead hole. `presses` is a share of them, or "box"."""
    setup, dead = list(SetupMode)[seed % 3], seed * 7 % 21 + 1 if seed % 5 == 4 else None
    if presses == "box":
        return play_led_twins(kit, setup, seed)
    return play_twins(kit, setup, seed, dead, presses=presses)


def noticed(twin):
    """All that the goats can hear and see."""
    return words(twin.cues), lamps(twin.cues), twin.views
