"""How a referee catches up with the time, which is one of its inputs."""

from collections.abc import Callable

from mausgetrixt_hw.base.cues import Cue


def run_until(t: int, next_deadline: Callable[[], int | None], step: Callable[[int], list[Cue]]) -> list[Cue]:
    """Each step is taken at its own deadline, so the cues are the same however late `t` comes."""
    cues = []
    while (deadline := next_deadline()) is not None and deadline <= t:
        cues += step(deadline)
    return cues
