"""All that the page knows of a companion. The server needs nothing else."""

from pathlib import Path

from mausgetrixt_hw import paths
from mausgetrixt_hw.box.host import Host
from mausgetrixt_hw.box.sensor_care import SensorCare
from mausgetrixt_hw.box.showtime import Showtime
from mausgetrixt_hw.recording.shelf import Shelf
from mausgetrixt_hw.web.channel import Channel
from mausgetrixt_hw.web.control.parcels import Parcels
from mausgetrixt_hw.web.control.spoken_code import Doorman
from mausgetrixt_hw.web.goats_view import GoatsView
from mausgetrixt_hw.web.names import NamesForm
from mausgetrixt_hw.web.pairing import Pairing, Permission
from mausgetrixt_hw.web.past import PastGames
from mausgetrixt_hw.web.workbench import Workbench


class Page:
    """Joins a host to the page's views: the goats', the mouse player's, the workbench and past games."""

    def __init__(self, host: Host, showtime: Showtime | None = None, care: SensorCare | None = None) -> None:
        self.host, settings = host, host.settings
        self.showtime, self.care = showtime or Showtime(host), care or SensorCare(host)
        self.goats = GoatsView(host, self.showtime)
        self.mouse = Channel(Permission.SECRETS)
        self.workbench = Workbench(host, self.care)
        self.names = NamesForm(host, self.showtime)
        self.channels = {
            "goats": self.goats.channel,
            "mouse": self.mouse,
            "workbench": self.workbench.channel,
            "names": self.names.channel,
        }
        self.doorman: Doorman | None = None  # these two are a real box's
        self.parcels: Parcels | None = None
        self.pairing = Pairing(paths.data_dir(settings) / "pairing.json")
        shelf = host.archive.shelf if host.archive else Shelf(paths.recordings_dir(settings))
        self.past = PastGames(shelf, self._running_game)

    def _running_game(self) -> Path | None:
        session = self.host.companion.session
        return session.recorder.path if session and session.recorder else None
