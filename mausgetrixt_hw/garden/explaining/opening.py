"""The explanations that a game starts with: the order of the hiding was followed, more or less."""

from collections.abc import Iterator, Mapping

from mausgetrixt_hw.garden.explaining.explanation import ANY_MOUSE, ANY_PIECE, ANY_ROOT, Explanation, Order
from mausgetrixt_hw.garden.options import SetupMode
from mausgetrixt_hw.garden.pieces import Kind, Piece
from mausgetrixt_hw.garden.setup import Setup
from mausgetrixt_hw.sensing.kits import HOLES, State
from mausgetrixt_hw.tabletop import costs
from mausgetrixt_hw.tabletop.layout import NOTHING, Layout, Load
from mausgetrixt_hw.tabletop.search import Opinion, Search

_Hiding = tuple[int, Order, Mapping[int, Load]]


def openings(setup: Setup, states: Mapping[int, State]) -> list[tuple[int, Explanation]]:
    """Missing pieces are taken for roots."""
    empty = {hole: None if states[hole] is State.OPEN else NOTHING for hole in HOLES}
    hidings = _topped_up(setup) if setup.leftovers else _in_order(setup)
    found = []
    for cost, order, hiding in hidings:
        for more, loads in _with_unsure_places(setup, hiding):
            layout = Layout(tuple(loads.get(hole, empty[hole]) for hole in HOLES))
            found.append((cost + more, Explanation(layout, order, setup.missing)))
    return found


def belief_at_the_start(setup: Setup, states: Mapping[int, State]) -> Opinion[Explanation]:
    return Search(openings(setup, states)).opinion(lambda _: 0)


def _as_ordered(setup: Setup) -> dict[int, Piece]:
    """What hangs where if he has done as he was told."""
    mode = setup.options.setup
    if setup.leftovers or mode is SetupMode.FREE:
        return {}
    placed = zip(setup.order, setup.options.rules.pieces, strict=False)
    return {
        hole: piece
        for hole, piece in placed
        if hole and (mode is SetupMode.ORDERED or piece.kind is Kind.MOUSE)
    }


def _in_order(setup: Setup) -> Iterator[_Hiding]:
    mode, known, rules = setup.options.setup, _as_ordered(setup), setup.options.rules
    holes = setup.hidden[: len(rules.pieces)]
    anywhere = dict.fromkeys(holes, ANY_PIECE)
    if mode is SetupMode.FREE:
        yield 0, Order.NOTHING, anywhere
        return
    exact = dict.fromkeys(holes, ANY_ROOT) | {hole: frozenset({piece}) for hole, piece in known.items()}
    if mode is SetupMode.ORDERED:
        yield 0, Order.ALL, exact
    jumbled = {hole: load if load <= ANY_MOUSE else ANY_ROOT for hole, load in exact.items()}
    yield costs.JUMBLED_ROOTS * (mode is SetupMode.ORDERED), Order.MICE, jumbled
    roots = [
        frozenset({root}) if mode is SetupMode.ORDERED else ANY_ROOT for root in rules.pieces[rules.mice :]
    ]
    backwards = dict(zip(holes, roots, strict=False)) | dict.fromkeys(holes[-rules.mice :], ANY_MOUSE)
    yield costs.ROOTS_FIRST, Order.BACKWARDS, backwards
    yield costs.WRONG_ORDER, Order.NOTHING, anywhere


def _topped_up(setup: Setup) -> Iterator[_Hiding]:
    """The garden was not empty at the start. Still, the mice that he has shown or hung first may be known."""
    rules, left = setup.options.rules, setup.options.left
    anywhere = dict.fromkeys((*setup.leftovers, *setup.hidden), ANY_PIECE)
    stayed = {
        hole: frozenset({mouse}) if mouse else ANY_MOUSE
        for hole, mouse in (left or {}).items()
        if hole in setup.leftovers
    }
    mice = [frozenset({mouse}) for mouse in rules.pieces[: rules.mice]]
    if ANY_MOUSE in stayed.values():
        mice = [ANY_MOUSE] * (rules.mice - len(stayed))
    else:
        mice = [mouse for mouse in mice if mouse not in stayed.values()]
    if len(setup.hidden) < len(mice) or (left is None and not setup.shows_the_mice):
        yield 0, Order.NOTHING, anywhere
        return
    rest = dict.fromkeys(anywhere, ANY_ROOT) | stayed
    yield 0, Order.MICE, rest | dict(zip(setup.hidden, mice, strict=False))
    if mice and not setup.shows_the_mice:
        any_of_them = NOTHING.union(*mice)
        yield (
            costs.ROOTS_FIRST,
            Order.BACKWARDS,
            rest | dict.fromkeys(setup.hidden[-len(mice) :], any_of_them),
        )
        yield costs.TOPPED_UP, Order.SHUFFLED, rest | dict.fromkeys(setup.hidden, ANY_ROOT | any_of_them)
    yield costs.WRONG_ORDER, Order.NOTHING, anywhere


def _with_unsure_places(setup: Setup, loads: Mapping[int, Load]) -> Iterator[tuple[int, Mapping[int, Load]]]:
    """One hole that was filled unseen has a likeliest place in the order. Several have none."""
    unsure = setup.unsure & loads.keys()
    shared = {**loads, **dict.fromkeys(unsure, NOTHING.union(*(loads[hole] for hole in unsure)))}
    if setup.filled_unseen > 1 or shared == loads:
        yield 0, shared
    else:
        yield 0, loads
        yield costs.UNSURE_PLACE, shared
