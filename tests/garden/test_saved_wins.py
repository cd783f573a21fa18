"""A win that an earlier release has saved stands, as far as the sensors leave room for it."""

import pytest

from mausgetrixt_hw.garden.events import SavedWin
from mausgetrixt_hw.garden.options import Options, SetupMode
from mausgetrixt_hw.garden.referee import GardenReferee
from mausgetrixt_hw.garden.rules import Score
from mausgetrixt_hw.sensing.kits import HOLES, Kit, Sensor
from mausgetrixt_hw.tabletop.watching import Frame


def replayed(kit, setup, kept, saved):
    """These holes lose their tufts, and nobody presses anything."""

    def frame(holes, tuft, piece):
        values = {Sensor.TUFT: dict.fromkeys(holes, tuft), Sensor.PIECE: dict.fromkeys(holes, piece)}
        return Frame({sensor: values[sensor] for sensor in kit.sensors})

    referee = GardenReferee(Options(kit, setup, asked_otherwise=True))
    referee.feed(0, frame(HOLES, 1, 0))
    for hole in HOLES:
        referee.feed(1000 * hole, frame([hole], 1, 1))
    for turn, hole in enumerate(kept):
        referee.feed(40_000 + 10_000 * turn, frame([hole], 0, 0))
    referee.feed(40_000 + 10_000 * len(kept), SavedWin(saved))
    referee.advance(400_000)
    verdict = referee.verdict()
    return verdict["winner"], Score(verdict["roots"], verdict["mice"], verdict["eaten"])


@pytest.mark.parametrize(("kit", "setup"), [(Kit.PIECE, SetupMode.ORDERED), (Kit.DUAL, SetupMode.FREE)])
def test_what_only_answers_could_tell_is_believed(kit, setup):
    saved = Score(9, 0, 0) if kit is Kit.PIECE else Score(6, 3, 0)
    assert replayed(kit, setup, range(4, 13), saved) == ("goats", saved)


def test_what_the_sensors_contradict_is_not():
    assert replayed(Kit.DUAL, SetupMode.ORDERED, range(4, 13), Score(3, 0, 15)) == ("goats", (9, 0, 0))
