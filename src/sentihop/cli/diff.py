"""`sentihop diff`."""

from pathlib import Path
from typing import Annotated

import typer


def diff(
    base: Annotated[
        str, typer.Argument(help="A commit, branch, tag, DVC experiment or 'workspace'.")
    ] = "HEAD",
    head: Annotated[str, typer.Argument(help="The same, for the new side.")] = "workspace",
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not Markdown.")] = False,
    fail_on_regression: Annotated[
        bool, typer.Option("--fail-on-regression", help="Exit with 1 on a drop beyond noise.")
    ] = False,
) -> None:
    """Compare the scores of two revisions, and say which differences exceed noise."""
    from sentihop.project.revisions import read_revision
    from sentihop.project.root import find_root
    from sentihop.reporting.diff import diff_as_json, diff_revisions
    from sentihop.reporting.diff_page import diff_as_markdown
    from sentihop.scoring.significance import Verdict

    root = find_root(Path.cwd())
    result = diff_revisions(read_revision(root, base), read_revision(root, head))
    print(diff_as_json(result) if as_json else diff_as_markdown(result))
    if fail_on_regression and result.judged(Verdict.WORSE):
        raise typer.Exit(1)
