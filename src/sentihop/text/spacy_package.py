"""Finding or installing en_core_web_lg, which holds the default vectors and the SVM's parser."""

import os
import shutil
import subprocess
import sys
import tarfile
from importlib.util import find_spec
from pathlib import Path

import pooch

from sentihop.core.downloads import BusyError, Pinned, UnavailableError, cached_folder, fetch
from sentihop.core.errors import SentihopError
from sentihop.core.offline import is_offline
from sentihop.core.paths import cache_folder

NAME, VERSION = "en_core_web_lg", "3.8.0"
FOLDER = f"{NAME}-{VERSION}"
VECTORS_SHA256 = "dd82f972c4fca3d440c505cdd94c88efdded56457cc86851d584b751f7dea673"
ARCHIVE = Pinned(
    f"{FOLDER}.tar.gz",
    "7a3c89f3243950000a102c5f124277bbbde2dec467d548eee28b23bd1938ed62",
    [f"https://github.com/explosion/spacy-models/releases/download/{FOLDER}/{FOLDER}.tar.gz"],
)


def package_folder() -> Path:
    """The folder that `spacy.load` opens: a given one, an installed one, or the cached one."""
    if given := os.environ.get("SENTIHOP_SPACY_MODEL"):
        if not Path(given, "vocab", "vectors").is_file():
            raise SentihopError(
                f"SENTIHOP_SPACY_MODEL is {given}, which has no vocab/vectors. "
                f"Set it to the folder {FOLDER}, or unset it."
            )
        return Path(given)
    spec = find_spec(NAME)
    if spec and spec.origin and (installed := Path(spec.origin).parent / FOLDER).is_dir():
        return installed
    return cached_folder(cache_folder() / FOLDER, _install)


def verified_vectors(folder: Path) -> Path:
    path = folder / "vocab" / "vectors"
    if pooch.file_hash(str(path)) != VECTORS_SHA256:
        raise SentihopError(
            f"{path} is not the vector table of {FOLDER}: its sha256 differs. "
            f"Delete or reinstall {folder}, and run again."
        )
    return path


def _install(draft: Path) -> None:
    unpacked = draft.with_name("unpacked")
    try:
        _unpack(fetch(ARCHIVE), unpacked)
    except (UnavailableError, BusyError) as error:
        if is_offline() or not _from_conda_forge(unpacked):
            raise type(error)(
                f"{error} Or run `python -m spacy download {NAME}`, or set "
                f"SENTIHOP_SPACY_MODEL to an unpacked {FOLDER}."
            ) from None
    folder = next(unpacked.glob(f"**/{NAME}/{FOLDER}"))
    verified_vectors(folder)
    folder.rename(draft)


def _unpack(path: Path, folder: Path) -> None:
    """Unpack only plain files, and only into the folder. `extractall` can do so from 3.11.4."""
    with tarfile.open(path) as archive:
        for member in archive:
            target = (folder / member.name).resolve()
            is_wanted = member.isfile() and target.is_relative_to(folder.resolve())
            if is_wanted and (content := archive.extractfile(member)):
                target.parent.mkdir(parents=True, exist_ok=True)
                with target.open("wb") as file:
                    shutil.copyfileobj(content, file)


def _from_conda_forge(prefix: Path) -> bool:
    conda = shutil.which("micromamba") or shutil.which("conda")
    if conda is None:
        return False
    print(f"Installing {NAME} from conda-forge", file=sys.stderr)
    options = ["--yes", "--quiet", "--no-deps", "--override-channels", "--channel", "conda-forge"]
    command = [conda, "create", *options, "--prefix", str(prefix), f"spacy-model-{NAME}={VERSION}"]
    return subprocess.run(command, stdout=sys.stderr, check=False).returncode == 0
