"""File work, kept off the thread that scans the board. A cheap SD card can take seconds over one sync."""

import threading
from collections import deque
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar

from mausgetrixt_hw.base.errors import reraise

T = TypeVar("T")
Job = tuple[Callable[[], Any], Callable[[Any], object]]  # the work, and what to do with its result

LAST_WRITES_S = 20  # at the end. A card that takes longer than this has hung.


def _ignore(result: object) -> None:
    pass


class Disk:
    """Does file work at once, on the caller's thread. That suits a virtual clock, where waiting is free."""

    now = 0  # the companion's time, as of the last `hand_over`

    def do(self, work: Callable[[], T], then: Callable[[T], object] = _ignore, key: Hashable = None) -> None:
        """Work is done in order. It takes the place of work with the same `key` that has not yet begun."""
        then(work())

    def read(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """For work that need not wait for earlier writes."""
        self.do(work, then)

    def hand_over(self, t: int) -> None:
        """On the scan thread: call `then` for finished work, or raise what the work raised."""
        self.now = t

    def wait(self, seconds: float) -> None:
        """Until all work is finished, but no longer than this."""

    def close(self) -> None:
        self.wait(LAST_WRITES_S)


class BackgroundDisk(Disk):
    """Does the work on a thread of its own."""

    def __init__(self) -> None:
        self._waiting: dict[Hashable, Job] = {}
        self._finished: deque[Callable[[], object]] = deque()
        self._changed = threading.Condition()
        self._working = False
        self._reader = threading.Thread()

    def do(self, work: Callable[[], T], then: Callable[[T], object] = _ignore, key: Hashable = None) -> None:
        with self._changed:
            self._waiting[object() if key is None else key] = work, then
            if not self._working:
                self._working = True
                threading.Thread(target=self._work, name="disk", daemon=True).start()

    def read(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        self._reader = threading.Thread(target=self._run, args=((work, then),), name="reading", daemon=True)
        self._reader.start()

    def hand_over(self, t: int) -> None:
        self.now = t
        while self._finished:
            self._finished.popleft()()

    def wait(self, seconds: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._working, seconds)
        if self._reader.is_alive():
            self._reader.join(seconds)

    def _work(self) -> None:
        while job := self._next():
            self._run(job)

    def _next(self) -> Job | None:
        with self._changed:
            if self._waiting:
                return self._waiting.pop(next(iter(self._waiting)))
            self._working = False
            self._changed.notify_all()
            return None

    def _run(self, job: Job) -> None:
        work, then = job
        try:
            self._finished.append(partial(then, work()))
        except Exception as error:
            self._finished.append(partial(reraise, error))
