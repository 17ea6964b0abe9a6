"""Write the page of training times and prediction speeds, and its figure."""

from functools import partial
from pathlib import Path

from sentihop.reporting.figures.canvas import svg
from sentihop.reporting.figures.speed import by_speed
from sentihop.reporting.speed import Speeds, points_of
from sentihop.reporting.timing import Timing, page
from stages.files import read_json, read_params, write_text
from stages.gather import gather


def main() -> None:
    params = read_params()
    folder = Path(params["report_dir"])
    timings = [
        Timing(dataset=name, **read_json(f"results/timing/{name}.json"))
        for name in params["studies"]["timing"]["datasets"]
    ]
    files = [Path("data/speed.json"), *sorted(folder.glob("optional/*/timing.json"))]
    points = points_of(gather(params).scores, [Speeds(**read_json(file)) for file in files])
    write_text(folder / "timing.svg", svg(partial(by_speed, points)))
    write_text(folder / "timing.md", page(timings, points))


if __name__ == "__main__":
    main()
