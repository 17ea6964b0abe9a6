"""Writing a file or a folder so that it is either whole or absent."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def draft_of(path: Path, replace_folder: bool = False) -> Iterator[Path]:
    """Yield a path to write to. It takes the real name only if the block ends without an error.

    A file is replaced, and keeps its permissions. A folder with anything in it is replaced only
    with `replace_folder`, which is for a stage's own output.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".draft-", dir=path.parent) as folder:
        draft = Path(folder, path.name)
        yield draft
        if path.is_file():
            shutil.copymode(path, draft)
        elif replace_folder and path.is_dir():
            path.replace(Path(folder, f"old-{path.name}"))
        draft.replace(path)
