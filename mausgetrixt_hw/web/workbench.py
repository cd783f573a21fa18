"""The workbench: live sensor values, the calibration and the doctor's checks, for any kind of board."""

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from mausgetrixt_hw.announce.catalogue import Narrator
from mausgetrixt_hw.base.board import Button, Scan
from mausgetrixt_hw.base.json_values import one_of
from mausgetrixt_hw.base.languages import LANGUAGES
from mausgetrixt_hw.base.presses import Press
from mausgetrixt_hw.box.calls import Item
from mausgetrixt_hw.box.host import Host
from mausgetrixt_hw.calibration.guiding.run import Run
from mausgetrixt_hw.calibration.words import describe
from mausgetrixt_hw.diagnosis.findings import Wording
from mausgetrixt_hw.diagnosis.rows import Monitor
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.settings import BoardKind
from mausgetrixt_hw.web.channel import Channel
from mausgetrixt_hw.web.pairing import Permission

REFRESH_MS = 150
SCANS_TO_EXAMINE = 100
GUIDE_KEYS = {
    "next": Press(Button.DONE),
    "back": Press(Button.NO),
    "stop": Press(Button.NO, held=True),
}


class Workbench:
    """Feeds the workbench view and takes its orders. It costs the scan loop nothing while nobody looks."""

    def __init__(self, host: Host) -> None:
        self.channel = Channel(Permission.SECRETS)
        self.simulation: Callable[[], Json | None] = lambda: None
        self._host, self._companion = host, host.companion
        self._sensors = host.companion.sensors
        self._monitor = Monitor(host.settings.kit, self._sensors)
        self._narrators = {language: Narrator(language) for language in LANGUAGES}
        self._run: Run | None = None  # the last one, for its results
        self._scans: list[Scan] | None = None  # while the doctor is looking
        self._checks: dict[str, list[Json]] | None = None  # by language
        self._due = 0
        submit = self._companion.submit
        self.channel.orders |= {
            "calibrate": lambda _: submit(self._calibrate),
            "guide": lambda message: submit(partial(self._guide, one_of(message, "key", tuple(GUIDE_KEYS)))),
            "examine": lambda _: submit(self._start_examining),
        }
        self._companion.on_tick.append(self._tick)

    def _calibrate(self) -> None:
        if not isinstance(self._companion.mode, Run) and (start := self._host.commands.get(Item.CALIBRATE)):
            start()

    def _guide(self, key: str) -> None:
        if isinstance(self._companion.mode, Run):
            self._companion.press(GUIDE_KEYS[key])

    def _tick(self, t: int) -> None:
        if isinstance(mode := self._companion.mode, Run):
            self._run = mode
        if self._scans is not None and len(self._scans) < SCANS_TO_EXAMINE:
            self._take_a_scan(self._scans)
        if t >= self._due and self.channel.watched:
            self._due = t + REFRESH_MS
            self.channel.publish(self._state())

    def _state(self) -> Json:
        if self._companion.sensors is not self._sensors:
            self._sensors = self._companion.sensors
            self._monitor = Monitor(self._host.settings.kit, self._sensors)
        return {
            "board": self._host.settings.board,
            "kit": self._host.settings.kit,
            "in_mid_game": self._host.in_mid_game,
            "rows": [row._asdict() for row in self._monitor.rows(self._companion.inputs)],
            "calibration": self._run and self._calibration(self._run),
            "examining": self._scans is not None,
            "checks": self._checks,
            "simulation": self.simulation(),
        }

    def _calibration(self, run: Run) -> Json:
        guide = run.guide
        findings = guide.result.findings if guide.result else ()
        return guide.view() | {
            "running": run is self._companion.mode,
            "saved": run.saved is not None,
            "save_error": run.save_error,
            "instruction": {
                language: " ".join(map(narrator.text, guide.instruction()))
                for language, narrator in self._narrators.items()
            },
            "findings": [{language: describe(each, language) for language in LANGUAGES} for each in findings],
        }

    def _start_examining(self) -> None:
        if self._scans is None:
            self._scans, self._checks = [], None

    def _take_a_scan(self, scans: list[Scan]) -> None:
        scans.append(Scan(self._companion.inputs, self._companion.down))
        if len(scans) == SCANS_TO_EXAMINE:  # the checks read and write files, which a scan cannot wait for
            threading.Thread(target=self._examine, args=(scans,), name="doctor", daemon=True).start()

    def _examine(self, scans: list[Scan]) -> None:
        try:
            self._checks = {language: self._checks_in(language, scans) for language in LANGUAGES}
        finally:
            self._scans = None

    def _checks_in(self, language: str, scans: list[Scan]) -> list[Json]:
        from mausgetrixt_hw.diagnosis.checks import examine

        settings, companion = replace(self._host.settings, language=language), self._companion
        in_the_page = settings.board is BoardKind.SIM  # which plays the sound there
        return [
            check._asdict() | {"name": Wording(language)(f"part-{check.part}")}
            for check in examine(settings, companion.board, scans, companion.sound_problem)
            if check.part != "sound" or not in_the_page
        ]
