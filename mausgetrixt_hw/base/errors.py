"""The exceptions that users and programs are meant to see."""


class UserError(Exception):
    """Bad input or a missing part. The message names the cause and, where there is one, the fix."""


class FirmwareError(UserError):
    """The Pico is there, but does not run the firmware that this companion needs."""


class IllegalMove(ValueError):
    """The rules of a game do not allow this move now."""


def reraise(error: Exception) -> None:
    """`raise`, for where a function is needed."""
    raise error
