"""`mausgetrixt firmware install`: copy firmware_bridge/ to a Pico that has MicroPython."""

import argparse

from mausgetrixt_hw.config import read_file
from mausgetrixt_hw.hardware.bridge.firmware import check_answer, copy_firmware, only_pico
from mausgetrixt_hw.hardware.lock import TO_INSTALL_FIRMWARE, only_instance


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "action", choices=["install"], help="copy it, restart the Pico, and see that it answers"
    )
    parser.add_argument("--port", help="the Pico's serial port (default: find it)")


def run(args: argparse.Namespace) -> int:
    # A free port is not enough: a service that is waiting for its Pico opens it only now and then.
    with only_instance(read_file(None).settings, TO_INSTALL_FIRMWARE):
        return _install(args)


def _install(args: argparse.Namespace) -> int:
    port = args.port or only_pico()
    print(f"Copying the firmware to the Pico on {port} ...", flush=True)
    for name in copy_firmware(port):
        print(f"Another program's file was in the way. It stays on the Pico as {name}.")
    print(f"The Pico answers with firmware version {check_answer(args.port)}.")
    print("Next: mausgetrixt doctor --board bridge")
    return 0
