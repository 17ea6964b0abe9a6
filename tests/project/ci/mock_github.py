"""GitHub's three endpoints for the comments of pull request 7 in owner/name."""

import json
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qsl, urlsplit

BOT = "github-actions[bot]"
ISSUES = "/repos/owner/name/issues"


class MockGitHub(BaseHTTPRequestHandler):
    """The server holds `comments`, `headers`, and a `refusal` with which to answer writes."""

    def do_GET(self):
        self.answer(*self.serve())

    do_POST = do_PATCH = do_GET

    def serve(self):
        url, comments = urlsplit(self.path), self.server.comments
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.headers["Authorization"] != "Bearer test-token":
            return 401, {"message": "Bad credentials"}
        if (self.command, url.path) == ("GET", f"{ISSUES}/7/comments"):
            query = dict(parse_qsl(url.query))
            size, page = min(int(query.get("per_page", 30)), 100), int(query.get("page", 1))
            return 200, comments[(page - 1) * size : page * size]
        if self.server.refusal:
            return 403, {"message": self.server.refusal}
        if (self.command, url.path) == ("POST", f"{ISSUES}/7/comments"):
            comments.append({"id": len(comments), "user": {"login": BOT}, **json.loads(sent)})
            return 201, comments[-1]
        for comment in comments:
            if (self.command, url.path) == ("PATCH", f"{ISSUES}/comments/{comment['id']}"):
                comment.update(json.loads(sent))
                return 200, comment
        return 404, {"message": "Not Found"}

    def answer(self, status, content):
        self.send_response(status)
        for header in self.server.headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    def log_message(self, *_):
        pass
