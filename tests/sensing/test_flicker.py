"""A flickering sensor is given up, and a busy hand is not."""

from random import Random

import pytest

from mausgetrixt_hw.sensing.flicker import FlickerFilter
from mausgetrixt_hw.sensing.kits import Sensor

SCAN_MS = 10


class Switch:
    """One tuft's switch, read through the filter."""

    def __init__(self):
        self.filter, self.t, self.value = FlickerFilter(), 0, 1
        self.was_given_up = False
        self.stay(1000)

    def stay(self, ms):
        """Returns whether the value got through in the end."""
        for _ in range(max(1, ms // SCAN_MS)):
            self.t += SCAN_MS
            passed = self.filter.read(self.t, {Sensor.TUFT: {4: self.value}}, {})
            self.was_given_up |= bool(self.filter.given_up)
        return passed[Sensor.TUFT][4] == self.value

    def flip(self, ms):
        self.value = 1 - self.value
        return self.stay(ms)

    def move(self, ms):
        """The contact bounces, as it does under a hand."""
        self.flip(SCAN_MS)
        self.flip(SCAN_MS)
        return self.flip(ms)

    def flicker(self, pauses, ms):
        until = self.t + ms
        while self.t < until:
            self.flip(pauses())


@pytest.mark.parametrize(("out", "back"), [(3000, 3000), (500, 5500), (5500, 500), (1000, 1000), (600, 1400)])
def test_every_pull_of_the_same_tuft_gets_through(out, back):
    switch = Switch()
    assert all(switch.move(out) and switch.move(back) for _ in range(60))


@pytest.mark.parametrize("ms", [10, 50, 150, 400, 700, 950])
def test_a_sensor_that_never_rests_is_given_up_and_stays_so(ms):
    switch = Switch()
    for _ in range(5):
        switch.flicker(lambda: ms, 22_000)
        assert switch.filter.given_up


def test_an_uneven_flicker_is_given_up():
    switch, rng = Switch(), Random(1)
    switch.flicker(lambda: round(rng.expovariate(1 / 400)), 60_000)
    assert switch.filter.given_up


def test_a_child_who_pumps_a_tuft_and_stops_is_forgiven():
    switch = Switch()
    switch.flicker(lambda: 500, 16_000)
    assert (switch.stay(3000), switch.was_given_up) == (True, False)


def test_pulls_do_not_keep_a_sensor_given_up_and_the_next_flicker_does():
    switch = Switch()
    switch.flicker(lambda: 20, 10_000)
    got_through = [switch.move(3000) for _ in range(10)]
    assert (got_through[0], got_through[-1]) == (False, True)
    switch.flicker(lambda: 20, 10_000)
    assert switch.filter.given_up
