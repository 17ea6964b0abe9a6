"""A project as Git and DVC see it. This is the only module that runs git."""

import os
import subprocess
from pathlib import Path

from dvc.repo import Repo

from sentihop.core.errors import SentihopError


class GitFailure(SentihopError):
    """git ran, and exited with an error."""


def git(root: Path, *arguments: str, **variables: str) -> str:
    """What git prints, less the last line end. `variables` are added to its environment."""
    try:
        done = subprocess.run(
            ["git", *arguments],
            cwd=root,
            env=os.environ | variables,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
    except FileNotFoundError:
        raise SentihopError("git is not on the PATH. Install git, and run this again.") from None
    if done.returncode != 0:
        raise GitFailure(
            f"`git {arguments[0]}` failed in {root}: {done.stderr.strip()}\n"
            "Correct git's settings, and run this again."
        )
    return done.stdout.removesuffix("\n")


def open_repo(root: Path, **settings: object) -> Repo:
    """Open the project with DVC, whether or not Git holds it. `settings` are DVC's `core` ones."""
    in_git = any((folder / ".git").exists() for folder in (root, *root.resolve().parents))
    return Repo(str(root), config={"core": {"no_scm": not in_git} | settings})
