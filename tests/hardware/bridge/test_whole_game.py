"""Whole games, from magnets through the firmware, a pty and pyserial to the referee."""

from random import Random

import pytest

from mausgetrixt_hw.sensing.kits import Kit
from mausgetrixt_hw.sim.bed import Bed
from mausgetrixt_hw.sim.bridge_rig import BridgeRig
from mausgetrixt_hw.sim.match import MESSY, Match
from mausgetrixt_hw.sim.table import Table
from tests.hardware.bridge.pty_pico import MICROPYTHON, needs_pty


class EventfulMatch(Match):
    """Before the third turn somebody trips over the cable, and before the sixth the Pico resets."""

    def turn(self, face):
        if len(self.turns) == 2:
            self.table.unplug(seconds=5)
        if len(self.turns) == 5:
            self.table.brown_out()
        super().turn(face)


@needs_pty
@pytest.mark.parametrize(("kit", "seed"), [(Kit.LINEAR, 1), (Kit.DUAL, 2)])
def test_the_firmware_referees_a_whole_messy_game(kit, seed, pty_pico):
    bed = Bed()
    rig = BridgeRig(bed, kit, Random(seed), pty_pico, shuffled=True, mixed_polarity=True, gain_scatter=0.2)
    assert rig.pico.implementation == ("micropython" if MICROPYTHON else "cpython")
    with Table(rig.settings, seed, bed=bed, rig=rig) as table:
        match = EventfulMatch(table, seed, MESSY).play()
        assert match.mistake() is None
        assert table.winner is not None
        assert len(match.turns) > 6
