"""Write the comparison report and its figures from the tables of `score`."""

from pathlib import Path

from sentihop.reporting.figures import draw_all
from sentihop.reporting.report import page
from stages.files import output, read_params, write_text
from stages.gather import gather


def main() -> None:
    params = read_params()
    folder, report = Path(params["report_dir"]), gather(params)
    with output(folder / "figures") as draft:
        draft.mkdir()
        for name, svg in draw_all(report).items():
            (draft / name).write_bytes(svg.encode())
    write_text(folder / "README.md", page(report))


if __name__ == "__main__":
    main()
