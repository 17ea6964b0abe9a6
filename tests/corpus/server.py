"""A file server and a proxy on loopback."""

from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import NamedTuple


class CutOff(bytes):
    """Content of which the server promises all and sends half."""


class Status(NamedTuple):
    code: int
    retry_after: str | None = None
    headers: tuple[tuple[str, str], ...] = ()


HANG_UP = object()


@contextmanager
def serving(files, monkeypatch):
    """Serve a dictionary from path to content, with downloads on. Yield its URL and a log.

    A list gives one answer after the other, and then its last for ever.
    """
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            content = files.get(self.path, Status(404))
            if isinstance(content, list):
                content = content.pop(0) if content[1:] else content[0]
            if content is HANG_UP:
                return
            status, content = (content, b"") if type(content) is Status else (Status(200), content)
            self.send_response(status.code)
            if status.retry_after:
                self.send_header("Retry-After", status.retry_after)
            for header in status.headers:
                self.send_header(*header)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content[: len(content) // 2] if type(content) is CutOff else content)

    monkeypatch.setattr("sentihop.core.downloads.sleep", lambda _: None)
    monkeypatch.setenv("SENTIHOP_OFFLINE", "0")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with listening(Handler) as url:
        yield url, requests


@contextmanager
def listening(handler):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def recording_proxy():
    """It refuses everything, and forwards nothing. Yield its URL and the requests' first lines."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def handle(self):
            requests.append(self.rfile.readline().decode("latin-1").strip())
            self.wfile.write(b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n")

    with listening(Handler) as url:
        yield url, requests
