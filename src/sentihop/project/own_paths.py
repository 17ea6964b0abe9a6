"""How params.yaml names a user's file, so that DVC watches it and never touches it.

A plain path inside the project would not do. `dvc exp run` commits such a dependency to the
experiment, so that `exp apply` later overwrites the user's edits, and `--temp` and `--queue` look
for it in a copy that has no untracked files. DVC does neither to a `remote://` path, so the file is
named through a remote that is the project's own folder.
"""

import glob
import os
import re
from pathlib import Path

from sentihop.core.errors import SentihopError
from sentihop.core.parameters import read_params
from sentihop.corpus.locations import IN_PROJECT

REMOTE = IN_PROJECT.removeprefix("remote://").rstrip("/")
# DVC fills in ${...}, reads a path as a URL, and takes a backslash for a separator.
MISREAD = re.compile(r"\$\{|[#?\\\x00-\x1f]")


def dependency_name(file: Path, root: Path, report_dir: str) -> str:
    """The name for `own` in params.yaml. Refuses a file that DVC would misread or delete."""
    path = kept_path(file, root, report_dir)
    if found := MISREAD.search(path.as_posix()):
        raise SentihopError(
            f"{file}: DVC would misread the {found[0]!r} in its path. Rename the file or folder."
        )
    return path.as_posix() if path.is_absolute() else IN_PROJECT + path.as_posix()


def kept_path(file: Path, root: Path, report_dir: str) -> Path:
    """A file's path from the root, or its full path if it is outside. Refuses what DVC deletes."""
    if not file.is_file():
        problem = "is not a regular file" if file.exists() else "does not exist"
        raise SentihopError(f"{file} {problem}. Give a file that every later run can read.")
    path = file.parent.resolve() / file.name  # a link keeps its own name
    for output in (root / ".dvc", *existing_outputs(root, report_dir)):
        if path.is_relative_to(output) or path.resolve().is_relative_to(output.resolve()):
            raise SentihopError(
                f"{file} is in {os.path.relpath(output)}, where DVC deletes and replaces files. "
                "Move it elsewhere, such as the project's top folder."
            )
    return path.relative_to(root) if path.is_relative_to(root) else path


def existing_outputs(root: Path, report_dir: str, pipeline: Path | None = None) -> list[Path]:
    """All that the stages of `root`, or else of `pipeline`, could have written in `root`."""
    found = set()
    files = filter(
        Path.is_file, ((pipeline or root) / f for f in ("dvc.yaml", "optional/dvc.yaml"))
    )
    for stage in (s for file in files for s in read_params(file)["stages"].values()):
        body = stage.get("do", stage)
        for output in (*body.get("outs", []), *body.get("metrics", [])):
            path = output if isinstance(output, str) else next(iter(output))
            pattern = glob.escape(str(root / path.replace("${report_dir}", report_dir)))
            found.update(glob.glob(re.sub(r"\$\{.*?\}", "*", pattern)))  # noqa: PTH207
    # The shipped model is an output too, but comes with every copy of the package.
    return sorted(path for path in map(Path, found) if not path.is_relative_to(root / "src"))


def add_remote(root: Path) -> None:
    """Define the remote in .dvc/config for clones, and in config.local for experiments.

    An experiment's copy inherits config.local with its paths made absolute, and so finds the
    original folder.
    """
    from dvc.config import Config

    if not (root / ".dvc").is_dir():
        raise SentihopError(f"{root} has no .dvc folder. Run `dvc init` there.")
    config = Config(str(root / ".dvc"))
    url = config["remote"].get(REMOTE, {}).get("url", root)
    if Path(url).resolve() != root:
        raise SentihopError(
            f"The DVC remote {REMOTE!r} is {url}, and sentihop needs that name for the project's "
            f"own folder. Rename it with `dvc remote rename {REMOTE} NEW_NAME`."
        )
    for level in ("repo", "local"):
        if REMOTE not in config.read(level)["remote"]:
            with config.edit(level) as settings:
                settings["remote"][REMOTE] = {"url": os.path.relpath(root)}  # DVC saves `..`
