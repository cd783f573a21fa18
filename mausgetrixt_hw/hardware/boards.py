"""Opens the real electronics that the settings name."""

from mausgetrixt_hw.base.board import Board
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.base.languages import Text
from mausgetrixt_hw.hardware.bridge.board import open_bridge_board
from mausgetrixt_hw.hardware.pi_board import open_pi_board
from mausgetrixt_hw.settings import BoardKind, Settings, board_needed


def open_board(settings: Settings) -> Board:
    if needed := board_needed(settings.board, settings.kit):
        raise UserError(Text("faults", "wrong-board", board=settings.board, kit=settings.kit, needed=needed))
    if settings.board is BoardKind.BRIDGE:
        return open_bridge_board(settings)
    if settings.board.uses_pi_pins:
        return open_pi_board(settings)
    raise ValueError("a simulated board comes from sim.rigs.make_rig")
