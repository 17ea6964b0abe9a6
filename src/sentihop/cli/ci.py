"""`sentihop diff`, `check` and `comment`."""

from pathlib import Path
from typing import Annotated

import typer

from sentihop.project.root import find_root

_BASE = typer.Argument(help="A git revision, experiment or 'workspace'.")
_FAIL = typer.Option("--fail-on-regression", help="Exit with 1 on a drop beyond noise.")
_HIDE = typer.Option("--hide-test", help="Leave test scores out of the Markdown.")
_FILE = typer.Argument(encoding="utf-8", errors="replace", help="Markdown; - for standard input.")


def diff(
    base: Annotated[str, _BASE] = "HEAD",
    head: Annotated[str, typer.Argument(help="The same, for the new side.")] = "workspace",
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not Markdown.")] = False,
    fail_on_regression: Annotated[bool, _FAIL] = False,
    hide_test: Annotated[bool, _HIDE] = False,
) -> None:
    """Compare the scores of two revisions, and say which differences exceed noise."""
    from sentihop.project.ci.diff import Diff, diff_as_json
    from sentihop.project.ci.diff_page import diff_as_markdown
    from sentihop.project.ci.revisions import read_revision

    root = find_root(Path.cwd())
    result = Diff(read_revision(root, base), read_revision(root, head))
    print(diff_as_json(result) if as_json else diff_as_markdown(result, hide_test))
    if fail_on_regression and result.is_regression:
        raise typer.Exit(1)


def check() -> None:
    """Tell whether the reports belong to the code and parameters. Needs no data."""
    from sentihop.project.ci.check import check_project, check_readme, describe

    root = find_root(Path.cwd())
    findings, blocks = check_project(root), check_readme(root)
    print(describe(findings, blocks))
    if blocks or any(finding.stale for finding in findings):
        raise typer.Exit(1)


def comment(
    file: Annotated[typer.FileText, _FILE],
    pull_request: Annotated[int, typer.Option(min=1, help="The pull request's number.")],
    repository: Annotated[str, typer.Option(envvar="GITHUB_REPOSITORY", help="OWNER/NAME.")],
    api_url: Annotated[str, typer.Option(envvar="GITHUB_API_URL", help="GitHub's REST API.")],
    token: Annotated[str, typer.Option(envvar="GITHUB_TOKEN", help="Prefer the variable.")],
    author: Annotated[str, typer.Option(help="The token's login.")] = "github-actions[bot]",
) -> None:
    """Post a diff as a pull request's one comment, or update it. A read-only token skips it."""
    from sentihop.project.ci.comment import PullRequest

    print(PullRequest(api_url, repository, pull_request, token).comment(file.read(), author))
