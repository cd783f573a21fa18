"""What of the box's words for Mausgetrixt fits the page's table, which has no buttons and tidies itself."""

from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.box.calls import OFFER
from mausgetrixt_hw.box.offers import Offer
from mausgetrixt_hw.games.mausgetrixt.calls import NEXT_MOUSE
from mausgetrixt_hw.games.mausgetrixt.computer import Computer
from mausgetrixt_hw.games.mausgetrixt.hands import Phase
from mausgetrixt_hw.garden import calls
from mausgetrixt_hw.garden.calls import Rule
from mausgetrixt_hw.garden.options import Roller
from mausgetrixt_hw.tabletop.pacing import Waiting
from mausgetrixt_hw.web.captions import FIRST, LAST, UNSAID, WHOLE
from mausgetrixt_hw.web.sim.scene import is_one_of

_WITH_THEIR_BUTTONS = {  # the scene says these itself
    Roller.PLAYERS: (calls.NEXT_GOAT(), calls.GO_ON(), calls.QUESTION()),
    Roller.BOX: (calls.QUESTION(),),
}
_FOR_REAL_HANDS = (
    *(calls.BUTTONS(), calls.SOIL_TILE(), calls.TEACH(rule=Rule.KEEP), calls.SHOW_GARDEN()),
    *(calls.RESTORE(), calls.NOT_RESTORED(), calls.RESTORED(), calls.TUNE_AGAIN(), calls.CHEER_IF_WON()),
)
_ENDING_FOR_THE_MOUSE = (calls.LOOK_AWAY(), calls.TEACH(rule=Rule.TUNE))
_TO_THE_MOUSE = (calls.TEACH(rule=Rule.MOUSE), calls.TEACH(rule=Rule.LAST_MOUSE), NEXT_MOUSE())
_REMINDS_OF: dict[object, Phase] = {
    Waiting.SETUP: Phase.SETUP,
    Waiting.ROLL: Phase.ROLL,
    Waiting.PULL: Phase.PULL,
    Waiting.PUT_BACK: Phase.LOOK,
}


def fitting_clips(cue: Cue, phase: Phase, computer: Computer, roller: Roller) -> slice:
    if is_one_of(
        cue, *_WITH_THEIR_BUTTONS[roller], *_FOR_REAL_HANDS, *(_TO_THE_MOUSE if computer.mouse else ())
    ):
        return UNSAID
    if cue.kind is calls.REMINDER:  # the referee may wait for a pull that its kit could not see
        return WHOLE if _REMINDS_OF.get(cue.facts["waiting"]) is phase else UNSAID
    if is_one_of(cue, OFFER(what=Offer.NEXT_ROUND)) and (computer.mouse or computer.goats):
        return LAST  # nobody is there to swap roles with
    is_cut = cue.kind is calls.SENSORS_LOST or (computer.mouse and is_one_of(cue, *_ENDING_FOR_THE_MOUSE))
    return FIRST if is_cut else WHOLE  # its end is about a button, or for the computer
