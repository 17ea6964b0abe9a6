"""`sentihop comment`."""

from typing import Annotated

import typer


def comment(
    file: Annotated[
        typer.FileText,
        typer.Argument(encoding="utf-8", errors="replace", help="Markdown; - for standard input."),
    ],
    pull_request: Annotated[int, typer.Option(min=1, help="The pull request's number.")],
    repository: Annotated[str, typer.Option(envvar="GITHUB_REPOSITORY", help="OWNER/NAME.")],
    api_url: Annotated[str, typer.Option(envvar="GITHUB_API_URL", help="GitHub's REST API.")],
    token: Annotated[str, typer.Option(envvar="GITHUB_TOKEN", help="Prefer the variable.")],
    author: Annotated[str, typer.Option(help="The token's login.")] = "github-actions[bot]",
) -> None:
    """Post a diff as a pull request's one comment, or update it. A read-only token skips it."""
    from sentihop.project.comment import PullRequest, post_comment

    print(post_comment(PullRequest(api_url, repository, pull_request, token), file.read(), author))
