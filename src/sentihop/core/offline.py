"""The switch that forbids every download, and the words for one that fails."""

import os
from collections.abc import Iterator, Mapping
from http.client import responses


def is_offline() -> bool:
    return os.environ.get("SENTIHOP_OFFLINE", "") not in ("", "0")


def is_rate_limit(status: int, headers: Mapping[str, str]) -> bool:
    """GitHub answers a spent limit with 403, which only its headers tell from a refusal."""
    is_spent = "Retry-After" in headers or headers.get("X-RateLimit-Remaining") == "0"
    return status == 429 or (status == 403 and is_spent)


def describe_answer(status: int, headers: Mapping[str, str]) -> str:
    """What a server that was reached said instead of sending the file."""
    answer = f"answered {status} {responses.get(status, '')}".rstrip()
    return (
        f"has a rate limit that is spent: it {answer}" if is_rate_limit(status, headers) else answer
    )


def causes(error: BaseException | None) -> Iterator[BaseException]:
    """The error, and then each that led to it. Clients wrap the telling one in vaguer ones."""
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__


def first_cause(error: BaseException) -> str:
    *_, first = causes(error)
    return str(first).strip().partition("\n")[0] or type(first).__name__
