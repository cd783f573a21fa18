"""Mausgetrixt, as the companion sees it."""

from dataclasses import replace

from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.events import Done, GivenUp, Json, Roll
from mausgetrixt_hw.games.mausgetrixt.choices import CHOICES, against_the_computer
from mausgetrixt_hw.games.mausgetrixt.onlooker import GoatsOnlooker
from mausgetrixt_hw.games.mausgetrixt.presenter import GardenPresenter
from mausgetrixt_hw.garden import calls
from mausgetrixt_hw.garden.calls import Rule
from mausgetrixt_hw.garden.events import events_in
from mausgetrixt_hw.garden.header import SEED_BITS, header_of, options_in
from mausgetrixt_hw.garden.options import Options, Roller
from mausgetrixt_hw.garden.referee import GardenReferee
from mausgetrixt_hw.protocol import Game, Start
from mausgetrixt_hw.settings import Talk
from mausgetrixt_hw.tabletop.watching import Frame

_PUBLIC_FIELDS = (
    *("game", "goats", "roller", "roots_needed", "mice_needed"),
    *("hung", "next_piece"),
    *("turns", "roots", "mice", "eaten", "covered", "winner", "reason"),
    *("waiting", "face", "goat", "question"),
)


def options_for(start: Start) -> Options:
    settings, sensors = start.settings, start.sensors
    kit, levels = (sensors.kit, sensors.levels) if sensors else (settings.kit, {})
    return Options(
        kit=kit,
        setup=settings.setup,
        goats=settings.goats,
        rules=settings.rules,
        timings=settings.timings.for_kit(kit),
        levels=levels,
        teach=settings.talk is Talk.TEACH,
        buttons=settings.has_buttons,
        roller=settings.who_rolls,
    )


def _header(start: Start) -> Json:
    options = options_for(start)
    if options.roller is Roller.BOX:
        options = replace(options, seed=start.die.getrandbits(SEED_BITS))
    return header_of(options)


def _rules_without(*left_out: Rule) -> list[Cue]:
    return [calls.TEACH(rule=rule) for rule in Rule if rule not in left_out]


GAME = Game(
    name="mausgetrixt",
    header=_header,
    referee=lambda header: GardenReferee(options_in(header)),
    events=events_in,
    public_fields=_PUBLIC_FIELDS,
    presenter=GardenPresenter,
    press_sounds={Roll: calls.DIE(), Done: calls.CLICK()},
    rules_aloud=_rules_without(Rule.BOX_ROLLS, Rule.TUNE),
    rules_if_box_rolls=_rules_without(Rule.ROLL, Rule.MOUSE),
    choices=CHOICES,
    onlooker=GoatsOnlooker(),
    in_a_terminal=against_the_computer,
    sensor_events=(Frame, GivenUp),
    hiding_ends=calls.START,
    needs_sensors=True,
    has_roles=True,
    has_hints=True,
)
