"""Write the page of training times."""

import json
from pathlib import Path

from sentihop.reporting.timing import Timing, page
from stages.files import read_params, write_text


def main() -> None:
    params = read_params()
    timings = [
        Timing(dataset=name, **json.loads(Path(f"results/timing/{name}.json").read_bytes()))
        for name in params["studies"]["timing"]["datasets"]
    ]
    write_text(Path(params["report_dir"]) / "timing.md", page(timings))


if __name__ == "__main__":
    main()
