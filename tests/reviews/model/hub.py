"""A stand-in for the Hugging Face Hub on loopback, with one model."""

import json
from contextlib import contextmanager
from hashlib import sha1, sha256
from http.server import BaseHTTPRequestHandler
from types import SimpleNamespace
from urllib.parse import urlsplit

from tests.corpus.server import listening

NAME, COMMIT = "maker/tiny", "ab" * 20


def etag(name, content):
    if name.endswith((".safetensors", ".bin")):
        return sha256(content).hexdigest()
    return sha1(b"blob %d\0" % len(content) + content).hexdigest()


@contextmanager
def hub_of(folder, cache, patch):
    """Serve the folder's files, with downloads on. A `status` is the answer to every request."""
    files = {path.name: path.read_bytes() for path in folder.iterdir()}
    hub = SimpleNamespace(files=files, requests=[], status=None, altered=b"")

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            path = urlsplit(self.path).path
            hub.requests.append(f"{self.command} {path}")
            name = path.rpartition("/")[2]
            if "/tree/" in path:
                tree = [{"type": "file", "path": file, "size": 1, "oid": ""} for file in files]
                content = json.dumps(tree).encode()
            else:
                content = files.get(name)
            self.send_response(hub.status or (404 if content is None else 200))
            content = b"" if hub.status or content is None else content
            self.send_header("X-Repo-Commit", COMMIT)
            self.send_header("ETag", f'"{etag(name, content)}"')
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            return hub.altered + content[len(hub.altered) :] if content else b""

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def log_message(self, *_):
            pass

    with listening(Handler) as url:
        patch.setenv("SENTIHOP_OFFLINE", "0")
        patch.setenv("no_proxy", "127.0.0.1")
        template = url + "/{repo_id}/resolve/{revision}/{filename}"
        constants = {"ENDPOINT": url, "HUGGINGFACE_CO_URL_TEMPLATE": template}
        constants |= {"HF_HUB_CACHE": str(cache), "HF_HUB_OFFLINE": False}
        constants |= {"HF_HUB_DISABLE_IMPLICIT_TOKEN": True}
        for key, value in constants.items():
            patch.setattr(f"huggingface_hub.constants.{key}", value)
        yield hub
