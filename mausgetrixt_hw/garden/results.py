"""What a turn can amount to."""

from enum import StrEnum


class Result(StrEnum):
    """How a turn came out."""

    ROOT = "root"
    MOUSE = "mouse"
    MISS = "miss"
    NIBBLE = "nibble"
    BLUNDER = "blunder"
    NONE = "none"


KEEPS = frozenset({Result.ROOT, Result.MOUSE})
GOATS_RESULTS = KEEPS | {Result.MISS}
