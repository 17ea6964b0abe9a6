"""Neither Git's line ends nor a desktop's litter change a hash."""

import pytest
from dvc.repo import Repo

from sentihop.core.hashes import hash_of
from sentihop.project.init import init_project
from tests.pipeline.project import commit
from tests.project.own_files import git

LITTER = [".DS_Store", "._paths.py", "Thumbs.db", "desktop.ini", ".paths.py.swp", "paths.py~"]
LITTER += [".ipynb_checkpoints/paths-checkpoint.py"]


@pytest.mark.slow
def test_a_clone_with_autocrlf_and_litter_has_the_same_hashes(tmp_path):
    origin, clone, code = tmp_path / "origin", tmp_path / "clone", "src/sentihop/core"
    init_project(origin, sample=True)
    (origin / "reviews.csv").write_bytes(b'text\r\n"two\r\nlines"\r\n')
    commit(origin)
    git(tmp_path, "clone", "--config", "core.autocrlf=true", "origin", "clone")
    for name in git(origin, "ls-files").splitlines():
        assert (clone / name).read_bytes() == (origin / name).read_bytes()

    (clone / code / ".ipynb_checkpoints").mkdir()
    for name in LITTER:
        (clone / code / name).write_text("litter")
    assert hash_of(clone / code) == hash_of(origin / code)
    assert not git(clone, "status", "--porcelain")
    with Repo(str(clone)) as repo:
        assert all(repo.dvcignore.is_ignored_file(str(clone / code / name)) for name in LITTER)
