"""`play --web`: the page for the simulated board, or beside a real one."""

import argparse
import io
import logging
import os
import sys
import threading
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path

import segno

from mausgetrixt_hw import paths
from mausgetrixt_hw.announce.console import Console, Printer, print_if_possible
from mausgetrixt_hw.base.clock import Clock
from mausgetrixt_hw.base.disk import BackgroundDisk
from mausgetrixt_hw.base.errors import UserError
from mausgetrixt_hw.box.calls import Item
from mausgetrixt_hw.box.main_loop import Box
from mausgetrixt_hw.recording.archive import Archive
from mausgetrixt_hw.recording.shelf import Shelf
from mausgetrixt_hw.settings import Settings
from mausgetrixt_hw.web.addresses import home_numbers, local_name
from mausgetrixt_hw.web.control.parcels import Parcels, RecentLog
from mausgetrixt_hw.web.control.settings_view import SettingsView
from mausgetrixt_hw.web.control.spoken_code import Doorman, offer_code
from mausgetrixt_hw.web.page import Page
from mausgetrixt_hw.web.pairing import Permission
from mausgetrixt_hw.web.remote import Remote
from mausgetrixt_hw.web.server import LOOPBACK, Server, TroublePage
from mausgetrixt_hw.web.sim.playground import open_playground

_PHONES = {
    Permission.GOATS: "For the goats' phones",
    Permission.SECRETS: "For the mouse player and for adults, as it shows the secrets",
}


def play_on_sim(settings: Settings, args: argparse.Namespace, address: str | None = None) -> int:
    archive = Archive(Shelf(paths.recordings_dir(settings), settings.recordings_mb), BackgroundDisk())
    with (
        closing(Printer()) as printer,
        closing(Console(settings, printer.write)) as console,
        open_playground(settings, archive, Clock(), args.seed) as playground,
        Server(playground.page, args.web_port, args.web_lan, address) as server,
    ):
        playground.page.goats.on_cue = console.announce  # which leaves out what the table hurries through
        playground.table.companion.on_tick.append(console.advance)
        _open_browser(_offer_links(server, args.web_lan))
        print_if_possible("Ctrl-C stops the companion. The next start offers to go on with the game.\n")
        playground.run()
    return 0


def attach_to_box(box: Box, args: argparse.Namespace) -> AbstractContextManager[Server]:
    return attach(Page(box.host, box.showtime, box.sensor_care), args, restore=box.stop_to_restore)


@contextmanager
def attach(
    page: Page,
    args: argparse.Namespace,
    address: str | None = None,
    restore: Callable[[Path], object] = lambda backup: None,
) -> Iterator[Server]:
    """Makes the page the control panel of a real box."""
    host, recent = page.host, RecentLog()
    Remote(page)
    page.channels["settings"] = SettingsView(host).channel
    page.doorman, page.parcels = Doorman(host, page.pairing), Parcels(host, recent, restore)
    host.commands[Item.PAIR] = partial(offer_code, host.companion, page.pairing)
    with Server(page, args.web_port, args.web_lan, address) as server, ExitStack() as stack:
        logging.getLogger().addHandler(recent)
        stack.callback(logging.getLogger().removeHandler, recent)
        if args.service:  # its output is a log, which is no place for keys
            name = local_name() if args.web_lan else LOOPBACK
            print_if_possible(f"The page is at http://{name}:{server.port}/. It asks the box for a code.")
        else:
            _offer_links(server, args.web_lan)
        if args.service and args.web_lan:
            page.doorman.call_out(partial(_spoken_address, server.port))
        yield server


def _spoken_address(port: int) -> str | None:
    numbers = home_numbers()
    return numbers and f"{numbers}:{port}"


@contextmanager
def showing_trouble(settings: Settings, args: argparse.Namespace) -> Iterator[Callable[[Exception], None]]:
    """Gives a function that puts an error on the page. The first call starts the server."""
    with ExitStack() as stack:
        page: TroublePage | None = None

        def show(error: Exception) -> None:
            nonlocal page
            with suppress(UserError):  # the port is taken, and the voice has to do
                page = page or stack.enter_context(
                    TroublePage(error, settings.language, args.web_port, args.web_lan)
                )
                page.error = error

        yield show


def _offer_links(server: Server, lan: bool) -> str:
    """Now, and whenever their keys change. Returns the link for this computer."""
    server.page.pairing.on_new_keys = partial(_print_new_links, server, lan)
    return _print_links(server, lan)


def _print_new_links(server: Server, lan: bool) -> None:
    print_if_possible("The links above no longer work. These do:")
    _print_links(server, lan)


def _print_links(server: Server, lan: bool) -> str:
    for permission, who in _PHONES.items() if lan else ():
        link = server.link(permission)
        print_if_possible(f"{who}: {link}\n{_qr_code(link)}")
    link = server.link(Permission.SECRETS, here=True)
    print_if_possible(f"The garden is at {link}")
    return link


def _qr_code(link: str) -> str:
    drawing = io.StringIO()
    unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make(link, error="l", micro=False).terminal(drawing, border=2, compact=unicode)
    return drawing.getvalue()


def _open_browser(link: str) -> None:
    """Not without a screen, where a text browser would take over the terminal."""
    if sys.platform != "linux" or {"BROWSER", "DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        threading.Thread(target=webbrowser.open, args=(link,), name="browser", daemon=True).start()
