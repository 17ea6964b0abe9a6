"""Link to the files of vectors that parameters name, so that DVC sees their edits."""

from sentihop.core.parameters import read_params
from sentihop.project import watched
from sentihop.vectors.store import users_file
from stages import ROOT


def main() -> None:
    sources = watched.vector_sources(read_params()).items()
    watched.watch_vectors({link: name for link, name in sources if users_file(name, ROOT)}, ROOT)
