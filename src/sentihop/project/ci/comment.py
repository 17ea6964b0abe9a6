"""One comment on a GitHub pull request, updated in place."""

from dataclasses import dataclass, field
from itertools import count
from typing import Any

import requests

from sentihop.core.errors import SentihopError

MARKER = "<!-- sentihop diff -->"
LONGEST = 65_536  # characters that GitHub takes in a comment
PAGE_SIZE = 100
TIMEOUT = 30  # seconds
READ_ONLY = "Resource not accessible by integration"  # what GitHub says to such a workflow


@dataclass(frozen=True)
class PullRequest:
    api_url: str
    repository: str  # owner/name
    number: int
    token: str = field(repr=False)

    def comment(self, markdown: str, author: str) -> str:
        """Create the comment, or replace the one that `author` made before. Say what was done."""
        earlier = self._find(author)
        method, path = ("PATCH", earlier) if earlier else ("POST", f"{self.number}/comments")
        if self._call(method, path, json={"body": _fit(f"{MARKER}\n{markdown}")}) is None:
            return (
                "Skipped the comment: the token may not write, as on a pull request from a fork. "
                "Elsewhere, give the job the permission `pull-requests: write`."
            )
        return "Updated the comment." if earlier else "Created the comment."

    def _find(self, author: str) -> str | None:
        """The path of the earlier comment."""
        for page in count(1):
            query = {"per_page": PAGE_SIZE, "page": page}
            comments = self._call("GET", f"{self.number}/comments", params=query) or []
            for comment in comments:
                # The author counts too: the token could overwrite a person's copy of the marker.
                login = (comment["user"] or {}).get("login")
                if login == author and comment["body"].startswith(MARKER):
                    return f"comments/{comment['id']}"
            if len(comments) < PAGE_SIZE:
                break
        return None

    def _call(self, method: str, path: str, **options: Any) -> Any:
        """GitHub's answer, or None for a read-only token, as forks and Dependabot get."""
        url = f"{self.api_url.rstrip('/')}/repos/{self.repository}/issues/{path}"
        headers = {
            "Accept": "application/vnd.github+json",
            "Authorization": f"Bearer {self.token.strip()}",
        }
        try:
            response = requests.request(method, url, headers=headers, timeout=TIMEOUT, **options)
            if response.ok:
                return response.json()
        except requests.RequestException as error:
            # Only the kind of error is shown, since its text can quote the token.
            raise SentihopError(
                f"{method} {url} failed ({type(error).__name__}). "
                "Check GITHUB_API_URL and the network, then run the job again."
            ) from None
        # A rate limit, a locked conversation and a blocked address are a 403 as well.
        if response.status_code == 403 and READ_ONLY in response.text:
            return None
        raise SentihopError(
            f"{method} {url}: GitHub answered {response.status_code}, {response.text[:200]}. "
            + _remedy(response)
        )


def _remedy(response: requests.Response) -> str:
    if (seconds := response.headers.get("Retry-After", "")).isdecimal():
        return f"Run the job again in {seconds} seconds."
    if response.headers.get("X-RateLimit-Remaining") == "0":
        return "The token's rate limit is spent. Run the job again in an hour."
    return "Check the token, the repository and the number, or run the job again later."


def _fit(body: str) -> str:
    if len(body) <= LONGEST:
        return body
    ending = "\n\n*Cut short. The job summary has the whole diff.*"
    return body[: LONGEST - len(ending)].rpartition("\n")[0] + ending
