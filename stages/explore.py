"""Write the report to explore. It holds corpus text, and so stays out of git."""

from pathlib import Path

from sentihop.reporting.explorer import page
from sentihop.scoring.results import Results
from stages.files import read_params, read_table, write_text
from stages.plan import dataset_names, headline_files


def main() -> None:
    params = read_params()
    folder = Path(params["report_dir"])
    datasets = [
        Results(
            name=name,
            language=params["datasets"][name]["language"],
            examples=read_table(f"data/tokens/{name}.parquet").to_pandas(),
            runs=[
                run for path in headline_files(name, params) for run in read_table(path).to_pylist()
            ],
        )
        for name in dataset_names(params)
    ]
    figures = {f"figures/{path.name}": path.read_bytes() for path in folder.glob("figures/*")}
    report = (folder / "README.md").read_text(encoding="utf-8")
    write_text(folder / "explore.html", page(report, figures, datasets))


if __name__ == "__main__":
    main()
