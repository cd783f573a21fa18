"""The one exception that users are meant to see."""


class UserError(Exception):
    """Bad input or a missing part. The message names the cause and, where there is one, the fix."""
