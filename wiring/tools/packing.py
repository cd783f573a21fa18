"""How big the deck is, and how everything goes back into the game's box."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.settings import THREE_ROWS
from wiring.tools.garden import SENSOR_HEIGHT, SLIDE, Garden, Place, check_range

BORDER = 15  # of deck round the outer holes
CHIP_STRIP = 30  # more at the back, for the chips
COVER = 22  # the height of their cover
SLACK = 2  # round each thing in the box


class Size(NamedTuple):
    length: float
    width: float
    height: float

    def __str__(self) -> str:
        return " x ".join(f"{side:.0f}" for side in self) + " mm"


BOX = Size(290, 290, 70)  # a guess
CASE = Size(220, 120, 56)  # with its buttons
BAG = Size(60, 120, 50)  # tufts, pieces, tiles and die


class Packed(NamedTuple):
    name: str
    size: Size
    x: float
    y: float
    z: float

    def spans(self) -> list[tuple[float, float]]:
        return [(start, start + side) for start, side in zip(self[2:], self.size, strict=True)]

    def overlaps(self, other: "Packed") -> bool:
        return all(a < d and c < b for (a, b), (c, d) in zip(self.spans(), other.spans(), strict=True))


def hole_centres(garden: Garden) -> dict[int, tuple[float, float]]:
    """From the deck's front left corner; the front is the mouse's side."""
    edge = garden.hole / 2 + BORDER
    return {hole: (edge + x * garden.pitch, edge + y * garden.pitch) for hole, (x, y) in THREE_ROWS.items()}


def deck_size(garden: Garden, lowest: Place) -> Size:
    (x, y), edge = max(hole_centres(garden).values()), garden.hole / 2 + BORDER
    posts = garden.drop(lowest) + SENSOR_HEIGHT + SLIDE
    return Size(x + edge, y + edge + CHIP_STRIP, garden.deck + max(posts, COVER))


def flat_stack(garden: Garden) -> float:
    """The garden's four cards and the deck's two legs, which lie on the deck."""
    return 4 * garden.card + 2 * garden.deck


def pack(box: Size, garden: Garden, deck: Size) -> list[Packed]:
    """The lowest of all ways to set the three things corner to corner. It may be higher than the box."""
    for name, side in box._asdict().items():
        check_range(f"the box's {name}", side, 10, 1000)
    things = {"deck": deck._replace(height=deck.height + flat_stack(garden)), "case": CASE, "pieces": BAG}
    ways = [way for order in permutations(things.items()) for way in _ways(box, order, [])]
    if not ways:
        raise UserError(f"a box of {box} is too small for the deck ({deck}) or the case ({CASE})")
    return min(ways, key=height)


def height(packed: Sequence[Packed]) -> float:
    return max(thing.z + thing.size.height for thing in packed)


def _ways(box: Size, things: Sequence[tuple[str, Size]], packed: list[Packed]) -> Iterator[list[Packed]]:
    if not things:
        yield packed
        return
    name, size = things[0]
    for turned in (size, Size(size.width, size.length, size.height)):
        for corner in _corners(packed):
            thing = Packed(name, turned, *corner)
            inside = (
                thing.x + turned.length + SLACK <= box.length and thing.y + turned.width + SLACK <= box.width
            )
            if inside and not any(map(thing.overlaps, packed)):
                yield from _ways(box, things[1:], [*packed, thing])


def _corners(packed: list[Packed]) -> Iterator[tuple[float, float, float]]:
    yield SLACK, SLACK, 0
    for _, size, x, y, z in packed:
        if z == 0:
            yield x + size.length + SLACK, y, z
            yield x, y + size.width + SLACK, z
        yield x, y, z + size.height


def verdict(box: Size, packed: Sequence[Packed]) -> str:
    spare = box.height - height(packed)
    return (
        f"The lid closes, with {spare:.0f} mm to spare."
        if spare >= 0
        else f"The lid stands {-spare:.1f} mm proud."
    )
