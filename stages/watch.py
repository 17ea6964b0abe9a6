"""Link to the files that parameters name, so that DVC sees their edits."""

from pathlib import Path

from sentihop.core.parameters import read_params
from sentihop.project import watched
from sentihop.vectors.store import users_file
from stages import ROOT


def main(work: str = "vectors") -> None:
    params = read_params()
    if work == "vectors":
        sources = watched.vector_sources(params).items()
        watched.watch_vectors({link: s for link, s in sources if users_file(s, ROOT)}, ROOT)
        return
    optional = read_params(Path("optional/params.yaml"))
    if work in ("encoder", "encoder_sentences"):
        source = params["encoder"]["pretrained"]
    elif work == "gap":
        source = optional["gap"]["vectors"]
        source = source if source and users_file(source, ROOT) else None
    else:  # a model of opinions, whose block holds only what differs from general's
        source = (optional["general"] | (optional.get(work) or {}))["pretrained"]
    watched.watch(watched.OPTIONAL / work, source, ROOT)
