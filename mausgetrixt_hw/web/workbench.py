"""The workbench: live sensor values, the calibration and the doctor's checks, for any kind of board."""

import threading
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from functools import partial

from mausgetrixt_hw.announce.catalogue import Narrator
from mausgetrixt_hw.base.board import Button, Scan
from mausgetrixt_hw.base.cues import Cue
from mausgetrixt_hw.base.json_values import one_of, whole
from mausgetrixt_hw.base.languages import LANGUAGES, in_every_language
from mausgetrixt_hw.base.presses import Press
from mausgetrixt_hw.box.host import Host
from mausgetrixt_hw.box.sensor_care import SensorCare
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.sensing.kits import HOLES
from mausgetrixt_hw.settings import BoardKind
from mausgetrixt_hw.upkeep.calibration.findings import Finding
from mausgetrixt_hw.upkeep.calibration.guiding.run import Run
from mausgetrixt_hw.upkeep.diagnosis.checks import examine
from mausgetrixt_hw.upkeep.diagnosis.findings import Wording, describe
from mausgetrixt_hw.upkeep.diagnosis.rows import Monitor
from mausgetrixt_hw.web.channel import Channel
from mausgetrixt_hw.web.pairing import Permission

REFRESH_MS = 150
SCANS_TO_EXAMINE = 100
GUIDE_KEYS = {
    "next": Press(Button.DONE),
    "yes": Press(Button.YES),
    "back": Press(Button.NO),
    "stop": Press(Button.NO, held=True),
}


class Workbench:
    """Feeds the workbench view and takes its orders. It costs the scan loop nothing while nobody looks."""

    def __init__(self, host: Host, care: SensorCare) -> None:
        self.care = care
        self.channel = Channel(Permission.SECRETS)
        self.simulation: Callable[[], Json | None] = lambda: None
        self.in_mid_game: Callable[[], bool] = lambda: host.in_mid_game
        self.calibrate: Callable[[Collection[int]], object] = care.calibrate  # none for all holes
        self._host, self._companion, self._doctor = host, host.companion, _Doctor(host)
        self._narrators = {language: Narrator(language) for language in LANGUAGES}
        self._run: Run | None = None  # the last one, until nobody looks and play has gone on
        self._due = 0
        self._follow_the_sensors()
        submit = self._companion.submit
        self.channel.orders |= {
            "calibrate": lambda message: submit(partial(self._calibrate, _holes_in(message))),
            "guide": lambda message: submit(partial(self._guide, one_of(message, "key", tuple(GUIDE_KEYS)))),
            "examine": lambda _: submit(lambda: self._doctor.start(self._circumstances())),
        }
        self._companion.on_tick.append(self._tick)

    def _calibrate(self, holes: Collection[int]) -> None:
        if not isinstance(self._companion.mode, Run) and (self.care.calibration or not holes):
            self._run = None
            self.calibrate(holes)

    def _guide(self, key: str) -> None:
        if isinstance(self._companion.mode, Run):
            self._companion.press(GUIDE_KEYS[key])

    def _tick(self, t: int) -> None:
        if isinstance(mode := self._companion.mode, Run):
            self._run = mode
        self._doctor.take_a_scan()
        if t >= self._due and (self._run or self.channel.watched):
            self._due = t + REFRESH_MS
            self._refresh()

    def _refresh(self) -> None:
        if self.channel.watched:
            self.channel.publish(self._state())
        elif (session := self._companion.session) and session.referee.score().get("turns"):
            self._run = None
            self.channel.publish({})  # or the next page would be greeted with its results

    def _state(self) -> Json:
        if self._companion.sensors is not self._sensors or self.care.calibration is not self._shown:
            self._follow_the_sensors()
        return {
            "board": self._host.settings.board,
            "kit": self._host.settings.kit,
            "in_mid_game": self.in_mid_game(),
            "rows": [row._asdict() for row in self._monitor.rows(self._companion.inputs)],
            "in_force": self._in_force,
            "calibration": self._run and self._calibration(self._run),
            "examining": self._doctor.is_looking,
            "checks": self._doctor.checks(self._circumstances()),
            "simulation": self.simulation(),
        }

    def _circumstances(self) -> object:
        return self.care.sensors, isinstance(self._companion.mode, Run), self.simulation()

    def _follow_the_sensors(self) -> None:
        self._sensors, self._shown = self._companion.sensors, self.care.calibration
        self._monitor = Monitor(self._host.settings.kit, self._sensors, self.care.sensors)
        self._in_force = self._values_in_force()

    def _values_in_force(self) -> Json:
        if calibration := self.care.calibration:
            return {
                "what": "calibration",
                "margins": dict(calibration.margins),
                "unreadable": calibration.unreadable,
                "findings": _described(calibration.findings),
            }
        simulated = self._host.settings.board is BoardKind.SIM
        what = "nothing" if self.care.sensors is None else "ideal" if simulated else "wiring"
        return {"what": what, "margins": {}, "unreadable": [], "findings": []}

    def _calibration(self, run: Run) -> Json:
        """Its findings are those of a result that was not taken. A saved one's are among those in force."""
        guide = run.guide
        refused = guide.result.findings if guide.result and not run.saved else ()
        return guide.view() | {
            "running": run is self._companion.mode,
            "holes": [] if guide.notes.whole else list(guide.notes.holes),
            "outcome": run.outcome,
            "saved": run.saved is not None,
            "save_error": run.save_error and in_every_language(run.save_error),
            "instruction": self._words(guide.instruction()),
            "complaint": guide.objection and self._words([guide.objection]),
            "findings": _described(finding for finding in refused if finding.hole in guide.notes.holes),
        }

    def _words(self, cues: Collection[Cue]) -> Json:
        return {
            language: " ".join(map(narrator.text, cues)) for language, narrator in self._narrators.items()
        }


class _Doctor:
    """Gathers a second of scans from the running box, and has them checked on a thread of its own."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._scans: list[Scan] | None = None
        self._checks: Json | None = None  # by language
        self._circumstances: object = None

    @property
    def is_looking(self) -> bool:
        return self._scans is not None

    def start(self, circumstances: object) -> None:
        if self._scans is None:
            self._scans, self._checks, self._circumstances = [], None, circumstances

    def checks(self, circumstances: object) -> Json | None:
        """None once a calibration or a simulated fault has overtaken them."""
        if circumstances != self._circumstances:
            self._checks = None
        return self._checks

    def take_a_scan(self) -> None:
        if (scans := self._scans) is None or len(scans) == SCANS_TO_EXAMINE:
            return
        scans.append(Scan(self._host.companion.inputs, self._host.companion.down))
        if len(scans) == SCANS_TO_EXAMINE:  # the checks read and write files, which a scan cannot wait for
            threading.Thread(target=self._examine, args=(scans,), name="doctor", daemon=True).start()

    def _examine(self, scans: list[Scan]) -> None:
        try:
            self._checks = {language: self._checks_in(language, scans) for language in LANGUAGES}
        finally:
            self._scans = None

    def _checks_in(self, language: str, scans: list[Scan]) -> list[Json]:
        settings, companion = replace(self._host.settings, language=language), self._host.companion
        in_the_page = settings.board is BoardKind.SIM  # which plays the sound there
        return [
            check._asdict() | {"name": Wording(language)(f"part-{check.part}")}
            for check in examine(settings, companion.board, scans, companion.sound_problem)
            if check.part != "sound" or not in_the_page
        ]


def _holes_in(message: Json) -> list[int]:
    return [whole(message, "hole", 1, len(HOLES))] if "hole" in message else []


def _described(findings: Iterable[Finding]) -> list[Json]:
    return [{"hole": f.hole} | {language: describe(f, language) for language in LANGUAGES} for f in findings]
