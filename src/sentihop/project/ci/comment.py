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


class _ReadOnlyToken(Exception):
    """GitHub gives one to the workflows of pull requests from forks and from Dependabot."""


def post_comment(pull_request: PullRequest, markdown: str, author: str) -> str:
    """Create the comment, or replace the one that `author` made before. Say what was done."""
    body = {"body": _fit(f"{MARKER}\n{markdown}")}
    try:
        earlier = _find(pull_request, author)
        if earlier is None:
            _call(pull_request, "POST", f"{pull_request.number}/comments", json=body)
            return "Created the comment."
        _call(pull_request, "PATCH", f"comments/{earlier}", json=body)
        return "Updated the comment."
    except _ReadOnlyToken:
        return (
            "Skipped the comment: the token may not write, as on a pull request from a fork. "
            "Elsewhere, give the job the permission `pull-requests: write`."
        )


def _find(pull_request: PullRequest, author: str) -> int | None:
    for page in count(1):
        query = {"per_page": PAGE_SIZE, "page": page}
        comments = _call(pull_request, "GET", f"{pull_request.number}/comments", params=query)
        for comment in comments:
            # The author is checked too: the token could overwrite a person's copy of the marker.
            login = (comment["user"] or {}).get("login")
            if login == author and comment["body"].startswith(MARKER):
                return int(comment["id"])
        if len(comments) < PAGE_SIZE:
            break
    return None


def _call(pull_request: PullRequest, method: str, path: str, **options: Any) -> Any:
    url = f"{pull_request.api_url.rstrip('/')}/repos/{pull_request.repository}/issues/{path}"
    headers = {
        "Accept": "application/vnd.github+json",
        "Authorization": f"Bearer {pull_request.token.strip()}",
    }
    try:
        response = requests.request(method, url, headers=headers, timeout=TIMEOUT, **options)
        # A rate limit, a locked conversation and a blocked address are a 403 as well.
        if response.status_code == 403 and READ_ONLY in response.text:
            raise _ReadOnlyToken
        if not response.ok:
            raise SentihopError(
                f"{method} {url}: GitHub answered {response.status_code}, {response.text[:200]}. "
                + _remedy(response)
            )
        return response.json()
    except requests.RequestException as error:
        # Only the kind of error is shown, since its text can quote the token.
        raise SentihopError(
            f"{method} {url} failed ({type(error).__name__}). "
            "Check GITHUB_API_URL and the network, then run the job again."
        ) from None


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
