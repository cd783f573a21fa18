"""`mausgetrixt restore`."""

import argparse
from pathlib import Path

from mausgetrixt_hw import config
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.cli.options import add_config
from mausgetrixt_hw.hardware.lock import AlreadyRunning, only_instance
from mausgetrixt_hw.upkeep.backup import archive
from mausgetrixt_hw.upkeep.backup.restoring import Restoration


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="a backup, or the folder that it was unpacked to"
    )
    add_config(parser)
    parser.add_argument("--dry-run", action="store_true", help="check the backup, and list what would change")


def run(args: argparse.Namespace) -> int:
    with archive.opened(args.file) as backup:
        restoration = Restoration(backup, config.read_file(args.config, optional=True))
        try:
            summary = _list(restoration) if args.dry_run else _restore(restoration)
        except AlreadyRunning:
            raise UserError(
                "a companion is running. Stop it first: sudo systemctl stop mausgetrixt"
            ) from None
        except OSError as error:
            place = error.filename or restoration.folder
            cause = f"{place}: {error.strerror}. Nothing is lost: mend that, and restore again."
            raise UserError("\n".join([cause, *restoration.notes])) from error
    print(summary, *restoration.notes, sep="\n")
    return 0


def _list(restoration: Restoration) -> str:
    return (
        "".join(f"would write {change.target}\n" for change in restoration.changes()) + "Nothing was changed."
    )


def _restore(restoration: Restoration) -> str:
    with only_instance(restoration.settings):
        changes = restoration.changes()
        restoration.apply(changes)
    if not changes:
        return "Everything in the backup is in place already."
    return f"Restored {len(changes)} {'file' if len(changes) == 1 else 'files'}."
