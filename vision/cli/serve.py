"""`setfinder serve`: the web page, on this machine or for phones on its network."""

from __future__ import annotations

import secrets
import threading
import webbrowser
from pathlib import Path

import click

from vision.cli.qr import print_qr_code
from vision.cli.shared import BadInput, complain
from vision.store import ScoreStore
from vision.web.guards import LOOPBACK_HOSTS, Access
from vision.web.server import LOOPBACK, MAX_PORT, Listener, PortError, listen, listen_beside, run

DEFAULT_PORT = 8181
TOKEN_BYTES = 16

EXAMPLES = """\b
Examples:
  setfinder serve                  for this computer
  setfinder serve --lan            for phones on the same Wi-Fi
  setfinder serve --lan --https    the same, starting at the address that allows a live camera
"""


@click.command(epilog=EXAMPLES)
@click.option(
    "--port",
    type=click.IntRange(0, MAX_PORT),
    default=DEFAULT_PORT,
    show_default=True,
    help="0 picks a free one.",
)
@click.option("--lan", is_flag=True, help="Let in devices on this network that have scanned the QR code.")
@click.option("--https", is_flag=True, help="Put the HTTPS address in the QR code. Implies --lan.")
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
def command(port: int, lan: bool, https: bool, no_browser: bool) -> None:
    """Serve the page for photos, disputes, the live camera, the score and practice."""
    from vision.web.app import create_app  # --help need not wait for OpenCV

    store = ScoreStore()
    try:
        access, listeners, lines = (
            _on_the_network(port, https, store.path.parent) if lan or https else _on_loopback(port)
        )
    except PortError as error:
        raise BadInput(str(error)) from None
    app = create_app(access, store)
    click.echo(lines[0])
    if access.token:
        print_qr_code(lines[0])
    click.echo("\n".join([*lines[1:], "Press Ctrl-C to stop."]))
    if not no_browser:
        url = next(each for each in listeners if not each.certificate).url(LOOPBACK, access.token)
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    run(app, listeners)


def _on_loopback(port: int) -> tuple[Access, list[Listener], list[str]]:
    listener = listen(port)
    return Access(), [listener], [listener.url(LOOPBACK), "For a phone, run 'setfinder serve --lan'."]


def _on_the_network(port: int, https: bool, folder: Path) -> tuple[Access, list[Listener], list[str]]:
    from vision.web.certificate import certificate_for
    from vision.web.network import host_names, lan_addresses

    addresses = lan_addresses()
    hosts = LOOPBACK_HOSTS | {*addresses, *host_names()}
    try:
        certificate = certificate_for(hosts, folder)
    except OSError as error:
        raise BadInput(f"cannot save the HTTPS certificate at {error.filename}: {error.strerror}") from None
    first = listen(port, lan=True, certificate=certificate if https else None)
    second = listen_beside(port, None if https else certificate)
    plain, secure = (second, first) if https else (first, second)
    if not addresses:
        complain("this computer is on no network: join the phones' Wi-Fi, then start again")
    token, (host, *others) = secrets.token_urlsafe(TOKEN_BYTES), addresses or [LOOPBACK]
    lines = [
        first.url(host, token),
        "Scan this with a phone on the same Wi-Fi.",
        f"Photos, score and practice: {plain.url(host, token)}",
        f"With the live camera too:   {secure.url(host, token)}",
        "The phone warns about that address once, because its certificate was made on this computer.",
        *(f"From another network:       {first.url(other, token)}" for other in others),
    ]
    return Access(hosts, token, secure.port), [first, second], lines
