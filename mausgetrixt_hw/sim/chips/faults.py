"""What can be wrong with a hand-soldered sensor."""

from enum import StrEnum


class SensorFault(StrEnum):
    """A fault that can be planted in an emulated sensor."""

    DEAD = "dead"  # a cut lead or no supply: a switch leaves its pin high, a linear sensor gives 0 V
    STUCK = "stuck"  # a switch holds its pin low; a linear sensor rests at its zero and feels nothing
    CHATTERING = "chattering"  # a loose contact, which spoils three scans in ten
    DOUBLED = "doubled"  # a solder bridge: two inputs both carry both sensors
    MARGINAL = (
        "marginal"  # too far away: a switch misses every other magnet, a linear sensor gets a weak field
    )


CHATTER = 0.3
