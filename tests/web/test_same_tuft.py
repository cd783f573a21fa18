"""A small child at the page's table."""

import pytest

from mausgetrixt_hw.garden.pieces import Face
from mausgetrixt_hw.garden.rules import HouseRules
from mausgetrixt_hw.sensing.kits import Kit
from tests.web.test_playground import visit


@pytest.mark.parametrize("game", ["mausgetrixt", "invisible-mice"])
def test_clicking_the_same_tuft_again_and_again_is_no_flicker(game):
    with visit(game=game, kit=Kit.DUAL, rules=HouseRules(die=(Face.BLUE,))) as visitor:
        pulls = 0
        while pulls < 14:
            visitor.wait_for(lambda: visitor.sees()["table"]["phase"] in ("roll", "pull", "look"))
            phase = visitor.sees()["table"]["phase"]
            visitor.click("goats", "back" if phase == "look" else phase, hole=visitor.table.hands.planted[0])
            pulls += phase == "pull"
            assert not visitor.table.companion.flicker.given_up
