"""What everything costs: ten times minus the logarithm of how likely it is.

So 7 halves an explanation's weight, and 23 leaves a tenth of it. What the rules allow costs nothing but its
odds. docs/referee.md prints this table.
"""

from decimal import Decimal
from functools import cache

# The hiding
JUMBLED_ROOTS = 42  # The mice were hung first, but the roots in any order.
ROOTS_FIRST = 26  # The roots were hung first, and the mice last.
WRONG_ORDER = 55  # The order was not followed at all.
DISOBEDIENT = 34  # Added to the roots first if the players enter their rolls, and half of it to no order.
UNSURE_PLACE = 10  # A hole that was filled unseen was not filled in the longest pause.
TOPPED_UP = 16  # A garden that was not cleared was topped up in any order.
SWAPPED = 0  # Two pieces change places before the first turn.

# The goats
UNKNOWN_ROLL = 7  # A piece is kept, or goes back, and nobody has said what was rolled.
WRONG_KEEP = 42  # A piece is kept that does not match the roll.
MATCH_RETURNED = 40  # A piece goes back that matches the roll.
BARE_KEPT = 45  # A bare tuft is kept.
GIVEN_BACK = 40  # Something that was kept or eaten comes back.
PUT_RIGHT = 10  # The same, if it did not match the roll.
TAKEN_AGAIN = 15  # It is taken out again at once, and that is not the pull that a roll is waiting for.
REPLANTED = 30  # A goat keeps the piece, and plants its bare tuft again.
REPLANTED_AGAIN = 5  # The same, if these goats have done so before.
UNLIKE_THEM = 15  # Added if they never have, though they have kept two pieces.
DROPPED = 20  # A piece falls off its tuft on the way back.
FOUND = 30  # A root that was missing is hung in mid-game.
WRONG_HOLE = 30  # Something goes into another hole than its own.
HURRIED = (35, 25, 12, 4)  # With no roll, the last piece has been away for under 2, 4, 6 or 8 s.
CROWDED = 20  # With no roll, a turn begins within two seconds of the last thing that came back.
STILL_HELD = 35  # A miss is still in the hand when the next tuft is pulled.
HELD_AT_ROLL = 15  # A miss is still in the hand at the next roll or done.
FOR_FUN = 25  # A tuft that has just gone back is pulled for fun. From then on, that is free.
SAME_AGAIN = 20  # One tuft is pulled for the third time in a row, and that is a turn.
TOUCH = 10  # A tuft is only touched, but reads as pulled.
TOO_SHORT = 60  # A pull is over sooner than a touch.

# The mouse player
BLUFF = 5  # A piece is only wiggled, or is on its way to another tuft, and reads as gone.
COINCIDENCE = 45  # A tuft is touched, and loses or gains its piece in the same moment.
BLUNDER = 38  # He takes what is known to be a mouse.
LAST_BLUNDER = 15  # Added for the last mouse, which he could still say that he is moving.
BLIND_BLUNDER = 65  # What he takes is a mouse, where it may as well be a root.
TWO_ROOTS = 25  # He takes a second piece in one turn.
NO_NIBBLE = 45  # He takes nothing in his turn.
IDLE_UNSEEN = 70  # The same, where no sensor would show it.
TWO_AT_ONCE = 25  # He wiggles one piece while he takes another.
STILL_OFF = 45  # A piece is still in his hand when his turn is over.
STILL_MOVING = 10  # The same, if it may be the last mouse on its way, or the tune has ended his turn.
MOVED_UNSEEN = 7  # The last mouse has moved, or has not, where no sensor shows it.
EARLY_MOVE = 42  # He moves a mouse that is not the last, or moves it to a tuft that was bare already.

# Presses and the box's rolls
FORGOTTEN = 15  # A roll is not entered, though the last one was.
NO_DONE = 5  # The mouse's turn was entered, and its end is not.
UNPLAYED = 35  # A roll is entered, and nothing comes of it.
LATE_ROLL = 10  # A roll is entered after its move has begun.
QUICK_ROLL = 20  # The next roll is entered as soon after a pull as a slip of the finger would be.
WRONG_BUTTON = 25  # A roll is put right with the tuft in the hand.
STRAY_PRESS = 45  # Done follows a pull, or yes a move that seems to decide, and the game is not over.
WRONG_ANSWER = 95  # The players answer wrongly.
SAVED_WRONGLY = 65  # An earlier release has saved a win with another score.
ANSWERED_OTHERWISE = 45  # Its score rests on answers, where the sensors leave room for them.
NO_CHEER = 25  # The goats cheer without the last mouse when they are told to, or do not with it.
MISJUDGED = 50  # They are right, though this explanation says otherwise.
NOT_RESTORED = 60  # After an undo, he does not put things back as they were.
OUT_OF_TURN = 30  # A move or an entered roll does not wait for the box's roll.
OWN_DIE = 60  # The goats give up the box's rolls for their own die.
IGNORED = 3  # Added for each further roll of the box.

# Sensors
RING_MISREADS = 25  # Added where a ring would take a wiggle for a nibble; twice that for a touch.
STUCK = 75  # A switch sticks, or a toy's magnet closes it.
TOO_HIGH = 25  # A tuft goes back, and is not pressed down.
LEFT_HIGH = 15  # Nobody presses it down when asked to.
LAID_ON = 18  # Something magnetic is laid on an emptied hole; twice that within a long look of its pull.
UNSEEN = 10  # A turn's move is at one of the few holes that cannot be read.
UNSEEN_END = 20  # The last roots have gone from such holes, without a press.

# Messes and the end
MESS = 40  # A toddler or a tidy-up begins.
CHEERING = 12  # The first deed after the end is to take something out.
TRUE_PULL = 6  # Invisible Mice: the pull just before a mess was no part of it.
STRIPPED = 4  # A tuft that was out for long comes back without its piece.
SHUFFLED = 12  # What a mess took goes back into each other's holes.
LEFT_OUT = 40  # Play goes on, or all is quiet, and some of a mess or a dropped piece is still away.
LOST = 3  # Added for each such thing.
EMPTIED = 15  # It goes on until the garden is empty.
GIVING_UP = 25  # A mess has emptied the garden, and it is set up for another game.
STARTING_OVER = 65  # They give the game up, and put back what they have won.
NEW_GARDEN = 80  # It was set up for another game while the box was off.
TOO_SOON = 28  # They cheer at once, before anybody can have seen the piece.
FIDDLING = 25  # After the end, a tuft is pulled and put back, or a roll is entered.
WIN_RETURNED = 90  # The winners' first deed is to put the deciding piece back.
CHANGE_OF_HANDS = 15  # A mess goes on from the other side of the garden.
MISCOUNTED = 60  # They play on, as what seemed to be a root was a mouse, or the reverse.
DITHERING = 15  # Nothing happens for a stillness in the mouse's turn.
BREAK = (15, 12, 10, 12)  # Nothing happens for 1, 2, 4 and 8 stillnesses, and nobody has won.

# After under 1, 2, 4 or 8 s, or longer
SLOW_HAND = (0, 8, 16, 25, 50)  # A tuft goes on up, which had stopped half-way and so read as bare.
SAME_TUFT = (28, 28, 28, 5, 0)  # The very tuft is lifted whose piece has gone.
SLOW_GRAB = (0, 0, 5, 14, 30)  # In a mess or after the end, the next thing is taken out.

# What is expected back and stays away, after a wiggle, a look, a long look and a stillness
HELD = (0, 8, 14, 80)  # A tuft that goes back, with no roll to go by or a piece that does not match.
CHECKED = (0, 30, 30, 80)  # A tuft that goes back, though its piece may match the roll.
TOUCHED = (20, 60, 90, 120)  # A tuft that was only touched.
PUSHED = (5, 30, 60, 100)  # A tuft that the mouse player pushes up in his turn.
OFF = (0, 15, 35, 80)  # A piece that is wiggled or carried.
FALLEN = (0, 0, 15, 60)  # A piece that has dropped off.

# By how much the explanations that agree must outweigh the rest
SURE = 20  # To say a fact.
SURE_OF_WINNER = 25  # To name the winner.
AT_LAST = 15  # The same after four stillnesses, unless the game is surely over.
SURE_OF_THE_END = 45  # To take what is planted after a win for the next round.
CERTAIN = 35  # To do without a question, and to correct the score.


@cache
def odds(part: int, whole: int) -> int:
    """What it costs that one of `part` cases has come up, out of `whole`. Decimals round alike everywhere."""
    return round(10 * (Decimal(whole) / part).ln())


def again(cost: int, times: int) -> int:
    """What these players have done once costs half, and a quarter from then on."""
    return cost >> min(times, 2)
