"""What each choice of house rules means, so that the form for a new game can say it."""

from mausgetrixt_hw.events import Json
from mausgetrixt_hw.garden.house_rules import PRESETS
from mausgetrixt_hw.garden.rules import HouseRules
from mausgetrixt_hw.web.sim.seats import CONFIGURED


def described(configured: HouseRules) -> Json:
    return {
        name: {"roots": rules.roots_to_win, "die": list(rules.die)}
        for name, rules in (PRESETS | {CONFIGURED: configured}).items()
    }
