import ctypes
import io
import signal
import socket
import subprocess
import sys
from unittest.mock import Mock

import cv2
import httpx
import numpy as np
import pytest

from tests.web.harness import serve_command, serving
from vision.cli.qr import print_qr_code

URL = "http://127.0.0.1:8181/?token=0123456789abcdefghijkl"


def test_a_port_in_use_gives_one_line_that_says_what_to_do(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = subprocess.run(
            serve_command("--port", str(port)), capture_output=True, text=True, cwd=tmp_path, timeout=60
        )
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert f"port {port} is already in use" in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_by_default_only_one_loopback_address_is_listened_on(tmp_path):
    with serving(tmp_path) as server, socket.socket() as probe:
        assert server.printed[0] == f"http://127.0.0.1:{server.port}/"
        assert probe.connect_ex(("127.0.0.2", server.port)) != 0


def test_the_qr_code_holds_the_address_and_each_run_has_a_new_token(tmp_path):
    with serving(tmp_path, "--lan") as first, serving(tmp_path, "--https") as second:
        assert first.token != second.token
        assert len(first.token) >= 20
        assert second.printed[0].startswith("https://")
        assert scan(first.printed) == first.printed[0]
        page = httpx.get(f"{second.url}/?token={second.token}", verify=False, trust_env=False, timeout=40)
        assert page.status_code == 200
        second.process.send_signal(signal.SIGINT)
        assert second.process.wait(30) == 130


def test_where_blocks_cannot_be_printed_the_qr_code_still_scans(monkeypatch):
    monkeypatch.setattr(sys, "stdout", output := io.TextIOWrapper(io.BytesIO(), "cp1252", "backslashreplace"))
    print_qr_code(URL)
    lines = output.buffer.getvalue().decode("ascii").splitlines()
    assert decoded(np.array([[sign == "#" for sign in line[::2]] for line in lines])) == URL


@pytest.mark.parametrize("modern", [True, False])
def test_a_windows_console_gets_escape_codes_only_once_it_has_agreed_to_them(monkeypatch, modern):
    """A stand-in for the console API. Before Windows 10 it refuses the mode, and has colours of its own."""
    kernel = Mock(**{"SetConsoleMode.return_value": modern})
    monkeypatch.setattr(ctypes, "windll", Mock(kernel32=kernel), raising=False)
    monkeypatch.setattr(sys, "stdout", output := io.TextIOWrapper(io.BytesIO(), "utf-8"))
    output.isatty = lambda: True
    print_qr_code(URL)
    output.flush()
    assert kernel.SetConsoleMode.call_args.args[1] & 4
    assert (b"\x1b" in output.buffer.getvalue(), kernel.SetConsoleTextAttribute.called) == (
        modern,
        not modern,
    )


def scan(lines):
    code = [line for line in lines if set(line) <= set(" ▀▄█")]
    return decoded(np.array([[block in half for block in line] for line in code for half in ("▀█", "▄█")]))


def decoded(dark):
    picture = np.kron(~dark, np.full((8, 8), 255)).astype(np.uint8)
    return cv2.QRCodeDetectorAruco().detectAndDecode(picture)[0]
