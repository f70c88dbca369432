"""The studio: a page in the browser, and a local server that puts its requests to the API."""

import socket
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import uvicorn

import fabgen
from fabgen.studio.app import application

USUAL_PORT = 8321
_HERE = "127.0.0.1"
_SECONDS_TO_STOP = 1


def serve(
    port: int | None, workshop: str | None, browse: bool, ready: Callable[[str], None]
) -> None:
    """Run until interrupted. ``ready`` is given the address once it answers."""
    shop = _workshop_text(workshop) if workshop else ""
    with _listening(port) as listener:
        port = listener.getsockname()[1]
        address = f"http://{_HERE}:{port}/"
        config = uvicorn.Config(
            application(port, shop),
            log_level="warning",
            ws="none",
            server_header=False,
            proxy_headers=False,
            timeout_graceful_shutdown=_SECONDS_TO_STOP,
        )
        ready(address)
        if browse:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _workshop_text(path: str) -> str:
    fabgen.load("box", workshop=path)  # names any mistake in it, with its line
    data = Path(path).read_bytes()
    return data.decode("utf-16" if b"\0" in data[:4] else "utf-8-sig", "replace")


def _listening(port: int | None) -> socket.socket:
    """A browser remembers the workshop by the port, so the usual one is kept if it is free."""
    try:
        return socket.create_server((_HERE, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listening(0)
        raise fabgen.InputError(
            f"--port {port}  cannot be used: {error.strerror}. Choose another, or leave it out."
        ) from None
