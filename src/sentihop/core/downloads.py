"""Finding or downloading a file that is pinned by its sha256, and waiting out faults that pass."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from time import sleep
from typing import NamedTuple

import pooch

from sentihop.core.drafts import draft_of
from sentihop.core.errors import SentihopError
from sentihop.core.offline import describe_answer, first_cause, is_offline, is_rate_limit
from sentihop.core.paths import cache_folder

PAUSES = (1, 3, 10, 30)  # seconds before each further round, unless a server asks for more
LONGEST_PAUSE = 120
TIMEOUTS = (5, 20)  # seconds to connect, and to wait for the next bytes
# How many rounds a fault is worth. The second round tells a hiccup from a missing network.
FINAL, DOUBTFUL, PASSING = 1, 2, len(PAUSES) + 1
PASSING_STATUSES = {408, 425, 500, 502, 503, 504}


class UnavailableError(SentihopError):
    """The file is not here, and could not be downloaded."""


class BusyError(SentihopError):
    """The file's server is there, but has a fault that should pass."""


class Pinned(NamedTuple):
    name: str  # a path under SENTIHOP_DATA, the drop folder or the cache
    sha256: str | None
    urls: Sequence[str]  # tried in order


class Fault(NamedTuple):
    reason: str
    rounds: int
    pause: float = 0  # the seconds that the server asked us to wait


def fetch(file: Pinned, folders: Sequence[Path] = ()) -> Path:
    """The file's path in the first of the folders that has it, or else in the download cache."""
    places = (folder / name for folder in folders for name in (file.name, Path(file.name).name))
    if path := next(filter(Path.is_file, places), None):
        if file.sha256 not in (None, found := pooch.file_hash(str(path))):
            raise SentihopError(
                f"{path} is not the published file: its sha256 is {found}, not {file.sha256}. "
                f"Replace it with a fresh copy from {file.urls[0]}. "
                "To train on a changed file, register it with `sentihop add`."
            )
        return path

    target = cache_folder() / "downloads" / file.name
    if target.is_file() and file.sha256 in (None, pooch.file_hash(str(target))):
        return target
    faults, reasons = [], "downloads are off, since SENTIHOP_OFFLINE is set"
    if not is_offline():
        if not (faults := _download(file.urls, file.sha256, target)):
            return target
        reasons = "; ".join(fault.reason for fault in faults)
    where = " or ".join(str(folder / file.name) for folder in folders) or target
    missing = f"{file.name} is missing: {reasons}."
    remedy = f"{file.urls[0]} and save it as {where}."
    if any(fault.rounds == PASSING for fault in faults):
        raise BusyError(f"{missing} Run this again later, or get it from {remedy}")
    raise UnavailableError(f"{missing} Get it from {remedy}")


def cached_folder(folder: Path, make: Callable[[Path], None]) -> Path:
    """The folder. Unless it is there already, `make` first writes it at the path that it gets."""
    if not folder.is_dir():
        try:
            with draft_of(folder) as draft:
                make(draft)
        except OSError:
            if not folder.is_dir():  # else another experiment has just made the same
                raise
    return folder


def _download(urls: Sequence[str], sha256: str | None, target: Path) -> list[Fault]:
    """Each URL's last fault, or none on success. A round tries all URLs before it pauses."""
    faults: dict[str, Fault] = {}
    for done, pause in enumerate([*PAUSES, 0], start=1):
        for url in urls:
            if (fault := _try(url, sha256, target)) is None:
                return []
            faults[url] = fault
        urls = [u for u in urls if done < faults[u].rounds and faults[u].pause <= LONGEST_PAUSE]
        if not urls:
            break
        seconds = max(pause, *(faults[url].pause for url in urls))
        print(f"{faults[urls[0]].reason}. Trying again in {seconds:.0f} s.", file=sys.stderr)
        sleep(seconds)
    return list(faults.values())


def _try(url: str, sha256: str | None, target: Path) -> Fault | None:
    """pooch writes to a temporary file, and renames it only once it is whole and verified."""
    import requests  # most runs download nothing
    from urllib3.exceptions import InvalidHeader, ProtocolError, ReadTimeoutError, SSLError
    from urllib3.util import Retry

    print(f"Downloading {url}", file=sys.stderr)
    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(progressbar=sys.stderr.isatty(), timeout=TIMEOUTS)
    try:
        pooch.retrieve(url, sha256, fname=target.name, path=target.parent, downloader=downloader)
    except requests.HTTPError as error:
        answer, pause = error.response, 0.0
        assert answer is not None
        status = answer.status_code
        with suppress(InvalidHeader):
            pause = Retry().parse_retry_after(answer.headers.get("Retry-After", ""))
        reason = f"{url} {describe_answer(status, answer.headers)}"
        reason += f", and asked to wait {pause:.0f} s" if pause else ""
        passes = pause or status in PASSING_STATUSES or is_rate_limit(status, answer.headers)
        return Fault(reason, PASSING if passes else FINAL, pause)
    except requests.RequestException as error:
        cause = error.args[0] if error.args else None  # a failure to connect is none of these
        if isinstance(cause, ProtocolError | ReadTimeoutError | SSLError):
            return Fault(f"{url} broke off or fell silent ({type(error).__name__})", PASSING)
        # Such as a proxy's refusal, or a certificate that is not trusted.
        return Fault(f"{url} could not be reached ({first_cause(error)})", DOUBTFUL)
    except ValueError:  # a body of no stated length may have been cut short
        return Fault(f"{url} gave a file with another sha256", DOUBTFUL)
    except OSError as error:
        raise SentihopError(
            f"{target} cannot be written ({error}). "
            "Make room there, or set SENTIHOP_CACHE to another folder."
        ) from None
    return None
