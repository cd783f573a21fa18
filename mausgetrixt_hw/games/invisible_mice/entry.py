"""Invisible Mice, as the companion sees it."""

from dataclasses import replace

from mausgetrixt_hw.events import Done, GivenUp, Json
from mausgetrixt_hw.games.garden_onlooker import GardenOnlooker
from mausgetrixt_hw.games.invisible_mice.choices import CHOICES
from mausgetrixt_hw.games.invisible_mice.presenter import InvisiblePresenter
from mausgetrixt_hw.games.mausgetrixt.entry import options_for
from mausgetrixt_hw.garden import calls as garden_calls
from mausgetrixt_hw.garden.events import events_in
from mausgetrixt_hw.garden.header import SEED_BITS
from mausgetrixt_hw.invisible_mice import calls
from mausgetrixt_hw.invisible_mice.levels import FIRST_STEP, LADDER, STEPS
from mausgetrixt_hw.invisible_mice.mouse import rows_of
from mausgetrixt_hw.invisible_mice.options import KITS, Options, header_of, options_in
from mausgetrixt_hw.invisible_mice.referee import NAME, PUBLIC_FIELDS, InvisibleReferee
from mausgetrixt_hw.protocol import Game, Start
from mausgetrixt_hw.settings import Level, Talk
from mausgetrixt_hw.tabletop.watching import Frame


def _header(start: Start) -> Json:
    settings, box = start.settings, options_for(start)
    step = STEPS.get(settings.level, min(start.notes.get("step", FIRST_STEP), len(LADDER) - 1))
    is_their_first = not start.notes and settings.talk is Talk.NORMAL  # and no rulebook has this game
    options = Options(
        box=replace(box, teach=box.teach or is_their_first),
        seed=start.die.getrandbits(SEED_BITS),
        strength=LADDER[step],
        rows=rows_of(settings.positions),
        step=step if settings.level is Level.ADAPTIVE else None,
    )
    return header_of(options)


GAME = Game(
    name=NAME,
    header=_header,
    referee=lambda header: InvisibleReferee(options_in(header)),
    events=events_in,
    public_fields=PUBLIC_FIELDS,
    presenter=InvisiblePresenter,
    press_sounds={Done: garden_calls.CLICK()},
    rules_aloud=[calls.WELCOME(), *(calls.TEACH(rule=rule) for rule in calls.Rule)],
    choices=CHOICES,
    onlooker=GardenOnlooker(),
    sensor_events=(Frame, GivenUp),
    needs_sensors=True,
    has_hints=True,
    plays_by_itself=True,
    kits=KITS,
)
