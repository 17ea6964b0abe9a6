"""Opening a project with DVC, whether or not Git holds it."""

from pathlib import Path

from dvc.repo import Repo


def open_repo(root: Path, **settings: object) -> Repo:
    """`settings` are DVC's, of its section `core`."""
    in_git = any((folder / ".git").exists() for folder in (root, *root.resolve().parents))
    return Repo(str(root), config={"core": {"no_scm": not in_git} | settings})
