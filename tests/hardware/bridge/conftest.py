import pytest

from mausgetrixt_hw.hardware.bridge import cable as bridge_cable
from tests.hardware.bridge.pty_pico import PtyPico


@pytest.fixture(autouse=True)
def usb_devices(monkeypatch):
    """What the system lists. No test may find a Pico that is really plugged in."""
    devices = []
    monkeypatch.setattr("serial.tools.list_ports.comports", lambda: list(devices))
    monkeypatch.setattr(bridge_cable, "RETRY_SECONDS", 0.01)
    return devices


@pytest.fixture
def pty_pico(tmp_path):
    """For `BridgeRig(..., pico=pty_pico)`."""
    picos = []

    def make(circuit):
        picos.append(PtyPico(circuit, tmp_path))
        return picos[-1]

    yield make
    for pico in picos:
        pico.cable.close()
        pico.set_unplugged(True)
