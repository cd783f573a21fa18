"""The real clock, in the companion's milliseconds."""

import time


class Clock:
    """Milliseconds of real time. Tests pass one that leaps ahead instead of sleeping."""

    def __init__(self) -> None:
        self._zero = time.monotonic()

    def now(self) -> int:
        return int((time.monotonic() - self._zero) * 1000)

    def sleep_until(self, t: int) -> None:
        if (seconds := self._zero + t / 1000 - time.monotonic()) > 0:
            time.sleep(seconds)

    def set(self, t: int) -> None:
        """Go on from `t`, as if no time had passed since then."""
        self._zero = time.monotonic() - t / 1000
