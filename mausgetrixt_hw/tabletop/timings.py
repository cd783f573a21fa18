"""How long things take at the table."""

from dataclasses import dataclass, replace
from functools import cached_property

from mausgetrixt_hw.sensing.kits import Kit


@dataclass(frozen=True)
class Timings:
    """How long the referee waits for things.

    All are in milliseconds. They go into each recording's header.
    """

    open: int = 300  # a hole must read open for this long
    settle: int = 400  # and anything else for this long
    dead: int = 2000  # a sensor that is silent for this long is dead, not just a bus hiccup
    opening: int = 600  # the sound before each call; a tuft that drops back meanwhile was only touched
    look: int = 4000  # a child who knows the roll has decided about a piece by then
    win: int = 5000  # time to object to a deciding pull
    still: int = 20000  # what nobody has put back or confirmed stands after this long
    begin: int = 3000  # play begins when the full garden has been still for this long
    mess: int = 2000  # nobody takes turns this quickly
    slip: int = 1500  # a second roll this soon replaces the first
    wiggle: int = 1200  # what is back this soon may only have been wiggled
    reminder: int = 30000  # a pause this long gets a gentle word
    tune: int = 10000  # the mouse's turn, when the box rolls
    ring_open: int = 120  # `open` for the ring kit, which does not take a touch for a pull
    ring_opening: int = 400  # and `opening` for it

    def for_kit(self, kit: Kit) -> "Timings":
        return replace(self, open=self.ring_open, opening=self.ring_opening) if kit is Kit.RING else self

    def span(self, ms: int) -> int:
        """Its place in a row of costs: under 1, 2, 4 or 8 seconds, or longer."""
        look = self.look
        return (4 * ms >= look) + (2 * ms >= look) + (ms >= look) + (ms >= 2 * look)

    @cached_property
    def bluff(self) -> int:
        """A tuft that has been out for this long is more than a wiggle."""
        return self.wiggle + 100

    @cached_property
    def long_look(self) -> int:
        """The longest that a child usually looks at a piece before putting it back."""
        return 3 * self.look
