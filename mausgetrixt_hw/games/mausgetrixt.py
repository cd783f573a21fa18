"""Mausgetrixt, as the companion sees it."""

from mausgetrixt_hw.events import Done, GivenUp, Roll
from mausgetrixt_hw.games.protocol import Game, Start
from mausgetrixt_hw.garden import calls
from mausgetrixt_hw.garden.events import events_in
from mausgetrixt_hw.garden.header import header_of, options_in
from mausgetrixt_hw.garden.options import Options
from mausgetrixt_hw.garden.referee import GardenReferee
from mausgetrixt_hw.settings import Talk
from mausgetrixt_hw.tabletop.watching import Frame

_PUBLIC_FIELDS = (
    *("game", "goats", "roots_needed", "mice_needed"),
    *("hung", "next_piece"),
    *("turns", "roots", "mice", "eaten", "covered", "winner", "reason"),
    *("waiting", "face", "goat", "question"),
)


def options_for(start: Start) -> Options:
    settings, sensors = start.settings, start.sensors
    kit, levels = (sensors.kit, sensors.levels) if sensors else (settings.kit, {})
    teach, timings = settings.talk is Talk.TEACH, settings.timings.for_kit(kit)
    return Options(kit, settings.setup, settings.goats, settings.rules, timings, levels, teach)


GAME = Game(
    name="mausgetrixt",
    header=lambda start: header_of(options_for(start)),
    referee=lambda header: GardenReferee(options_in(header)),
    events=events_in,
    public_fields=_PUBLIC_FIELDS,
    commands="mausgetrixt_hw.cli.games.mausgetrixt",
    scene="mausgetrixt_hw.web.sim.garden_scene:GardenScene",
    presenter="mausgetrixt_hw.show.garden:GardenPresenter",
    press_sounds={Roll: calls.DIE(), Done: calls.CLICK()},
    rules_aloud=[calls.TEACH(rule=rule) for rule in calls.Rule],
    settings=("goats", "setup", "rules", "hints"),
    sensor_events=(Frame, GivenUp),
    needs_sensors=True,
    has_roles=True,
)
