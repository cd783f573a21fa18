"""What becomes of an exception that nobody expected. The box carries on, but a test has to fail."""

import logging
import os
from pathlib import Path

log = logging.getLogger(__name__)

STRICT = "MAUSGETRIXT_STRICT"  # with this in the environment, nothing is contained


def contained(error: Exception, traceback: bool = True) -> str:
    """Logs the bug, and returns one line about it."""
    if os.environ.get(STRICT):
        raise error
    summary = f"{type(error).__name__}: {' '.join(str(error).split())[:200]}{_place(error)}"
    if traceback:
        log.error("a bug was contained: %s", summary, exc_info=error)
    return summary


def identity(error: Exception) -> str:
    """The same for each time that one bug strikes."""
    return f"{type(error).__name__}{_place(error)}"


def _place(error: Exception) -> str:
    frame = error.__traceback__
    while frame and frame.tb_next:
        frame = frame.tb_next
    return f" ({Path(frame.tb_frame.f_code.co_filename).name}, line {frame.tb_lineno})" if frame else ""
