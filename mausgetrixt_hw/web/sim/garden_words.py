"""What of the box's words for Mausgetrixt fits the page's table, which has no buttons and tidies itself."""

from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.box.calls import OFFER, Offer
from mausgetrixt_hw.garden import calls
from mausgetrixt_hw.garden.calls import Rule, Waiting
from mausgetrixt_hw.show.calls import NEXT_MOUSE
from mausgetrixt_hw.web.sim.computer import Computer
from mausgetrixt_hw.web.sim.garden import Phase
from mausgetrixt_hw.web.sim.scene import FIRST, LAST, UNSAID, WHOLE, is_one_of

_WITH_THEIR_BUTTONS = (calls.NEXT_GOAT(), calls.GO_ON(), calls.QUESTION())  # the scene says these itself
_FOR_REAL_HANDS = (
    *(calls.BUTTONS(), calls.SOIL_TILE(), calls.TEACH(rule=Rule.KEEP), calls.SHOW_GARDEN()),
    *(calls.RESTORE(), calls.NOT_RESTORED(), calls.RESTORED()),
)
_ENDING_WITH_A_BUTTON = (
    calls.ORDER_MATTERS(),
    calls.MISSING(),
    calls.SENSORS_LOST(),
    calls.TEACH(rule=Rule.ROLL),
)
_TO_THE_MOUSE = (calls.TEACH(rule=Rule.MOUSE), calls.TEACH(rule=Rule.LAST_MOUSE), NEXT_MOUSE())
_REMINDS_OF: dict[object, Phase] = {
    Waiting.SETUP: Phase.SETUP,
    Waiting.ROLL: Phase.ROLL,
    Waiting.PULL: Phase.PULL,
    Waiting.PUT_BACK: Phase.LOOK,
}


def fitting_clips(cue: Cue, phase: Phase, computer: Computer) -> slice:
    if is_one_of(cue, *_WITH_THEIR_BUTTONS, *_FOR_REAL_HANDS, *(_TO_THE_MOUSE if computer.mouse else ())):
        return UNSAID
    if cue.kind is calls.REMINDER:  # the referee may wait for a pull that its kit could not see
        return WHOLE if _REMINDS_OF.get(cue.facts["waiting"]) is phase else UNSAID
    if is_one_of(cue, OFFER(what=Offer.NEXT_ROUND)) and (computer.mouse or computer.goats):
        return LAST  # nobody is there to swap roles with
    return FIRST if is_one_of(cue, *_ENDING_WITH_A_BUTTON) else WHOLE
