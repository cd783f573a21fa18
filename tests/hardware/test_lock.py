import subprocess
import sys
from types import SimpleNamespace

import pytest

from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.hardware import lock
from mausgetrixt_hw.hardware.lock import only_instance
from mausgetrixt_hw.settings import Settings

HOLDER = """
from mausgetrixt_hw.hardware.lock import only_instance
from mausgetrixt_hw.settings import Settings
with only_instance(Settings()):
    print("playing", flush=True)
    input()
"""


def can_start(settings):
    try:
        with only_instance(settings):
            return True
    except UserError:
        return False


def test_a_second_instance_says_how_to_calibrate():
    with only_instance(Settings()), pytest.raises(UserError) as refusal, only_instance(Settings()):
        pass
    assert "sudo systemctl stop mausgetrixt\n    mausgetrixt calibrate" in str(refusal.value)
    assert can_start(Settings())


def test_the_lock_dies_with_its_process():
    with subprocess.Popen(
        [sys.executable, "-c", HOLDER], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as first:
        assert first.stdout.readline().strip() == b"playing"
        assert not can_start(Settings())
        first.kill()
        first.wait()
    assert can_start(Settings())


def test_another_data_folder_is_another_box(tmp_path):
    with only_instance(Settings()):
        assert can_start(Settings(data_dir=tmp_path / "other"))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows needs a file to lock")
@pytest.mark.parametrize("exists", [True, False])
def test_it_locks_on_a_read_only_disk(home, mocker, exists):
    if exists:
        home.mkdir()
    mocker.patch("os.mkdir", side_effect=OSError(30, "Read-only file system"))
    with only_instance(Settings()):
        assert not can_start(Settings())
        assert not list(home.glob("*"))


def test_a_failure_inside_is_not_swallowed():
    with pytest.raises(OSError, match="ours"), only_instance(Settings()):
        raise OSError("ours")


def test_windows_locks_a_byte_of_a_file(monkeypatch):
    holders = []

    def locking(descriptor, mode, length):
        if mode == "unlock":
            holders.remove(descriptor)
        elif holders:
            raise PermissionError(13, "Permission denied")
        else:
            holders.append(descriptor)

    monkeypatch.setattr(lock, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setitem(sys.modules, "fcntl", None)
    monkeypatch.setitem(
        sys.modules, "msvcrt", SimpleNamespace(locking=locking, LK_NBLCK="try", LK_UNLCK="unlock")
    )
    with only_instance(Settings()):
        assert not can_start(Settings())
    assert can_start(Settings())
