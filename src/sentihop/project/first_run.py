"""What `make` runs: the pipeline, on the sample if the real data cannot be had."""

import subprocess
import sys
from pathlib import Path

from sentihop.corpus.fetch import UnavailableError
from sentihop.corpus.sources import published_files
from sentihop.errors import SentihopError
from sentihop.params import check_params
from sentihop.project.params_file import read_params, set_params
from sentihop.project.sample import SAMPLE_PARAMS
from sentihop.text.vector_store import install

PARAMS = Path("params.yaml")
NOTICE = """
================================================================================
THIS CHECKOUT IS NOW SET TO THE SAMPLE, WHICH REPRODUCES NOTHING.

{reason}

The sample's report goes to reports/sample/README.md. The committed reports are
as they were. Once the real data is there, go back to it with:

    git restore params.yaml dvc.lock && make
================================================================================
"""


def main() -> int:
    status = _repro()
    reason = _what_is_unavailable() if status else None
    if reason is None:
        return status
    set_params(PARAMS, SAMPLE_PARAMS)
    print(NOTICE.format(reason=reason), file=sys.stderr)
    status = _repro()
    print(NOTICE.format(reason=reason), file=sys.stderr)  # the first has scrolled out of sight
    return status


def _repro() -> int:
    return subprocess.run(["dvc", "repro"], check=False).returncode


def _what_is_unavailable() -> str | None:
    """None after any other fault, and in a project with a user's data: the sample hides neither."""
    try:
        params = check_params(read_params(PARAMS), PARAMS.name)
        for name in [] if params.own else params.aspect_datasets + params.sentence_datasets:
            published_files(params.published[name], Path())
            for source in params.extra_data.get(name, []) if params.variants.compact else []:
                published_files(params.published[source], Path())
            install(params.datasets[name].vectors or params.vectors)
    except UnavailableError as error:
        return str(error)
    except SentihopError:
        pass  # the stage that met it has shown it
    return None


if __name__ == "__main__":
    sys.exit(main())
