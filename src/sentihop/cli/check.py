"""`sentihop check`."""

from pathlib import Path

import typer


def check() -> None:
    """Tell whether the reports belong to the code and parameters. Needs no data."""
    from sentihop.project.root import find_root
    from sentihop.project.staleness import check_project, describe

    findings = check_project(find_root(Path.cwd()))
    print(describe(findings))
    if any(finding.stale for finding in findings):
        raise typer.Exit(1)
