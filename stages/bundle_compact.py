"""Put the extractor into the bundle of `compact`, so that a copy of that folder can analyze.

As a stage of its own, it lets either be trained again without the other.
"""

import shutil
import sys

from stages.files import output


def main(name: str) -> None:
    with output(f"models/{name}/compact") as folder:
        # Only the content is copied: what DVC has cached may be read-only.
        shutil.copytree(f"data/trained/{name}/compact", folder, copy_function=shutil.copyfile)
        shutil.copytree(
            f"models/{name}/extractor", folder / "extractor", copy_function=shutil.copyfile
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
