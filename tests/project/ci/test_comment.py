import pytest
from typer.testing import CliRunner

from sentihop.cli.main import app
from sentihop.core.errors import SentihopError
from sentihop.project.ci.comment import LONGEST, MARKER


def comment(text, number="7"):
    arguments = ["comment", "-", "--pull-request", number]
    result = CliRunner().invoke(app, arguments, input=text, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_one_comment_is_updated_in_place_among_pages_of_others(github):
    github.comments += [{"id": n, "user": None, "body": "Nice"} for n in range(120)]
    github.comments[0].update(user={"login": "someone"}, body=f"{MARKER} copied")
    assert "Created" in comment("first")
    assert "Updated" in comment("second → $(date)")
    assert [one["body"] for one in github.comments[120:]] == [f"{MARKER}\nsecond → $(date)"]
    assert github.comments[0]["body"] == f"{MARKER} copied"


def test_a_read_only_token_skips_without_failing(github):
    github.refusal = "Resource not accessible by integration"
    assert "Skipped" in comment("diff")
    assert github.comments == []


@pytest.mark.parametrize(
    ("refusal", "headers", "remedy"),
    [
        ("API rate limit exceeded", {"X-RateLimit-Remaining": "0"}, "in an hour"),
        ("You have triggered an abuse detection mechanism", {"Retry-After": "90"}, "in 90 seconds"),
        ("Unable to create comment because issue is locked", {}, "Check the token"),
        ("Resource not accessible by personal access token", {}, "Check the token"),
    ],
)
def test_no_other_refusal_passes_for_a_fork(github, refusal, headers, remedy):
    github.refusal, github.headers = refusal, headers
    with pytest.raises(SentihopError, match=f"403.*{refusal}.*{remedy}"):
        comment("diff")


def test_an_unknown_pull_request_is_an_error(github):
    with pytest.raises(SentihopError, match=r"issues/8/comments.*404"):
        comment("diff", number="8")


@pytest.mark.parametrize("token", ["wrong-token", "wrong\ntoken"])
def test_a_bad_token_is_an_error_that_does_not_show_it(github, monkeypatch, token):
    monkeypatch.setenv("GITHUB_TOKEN", token)
    with pytest.raises(SentihopError) as error:
        comment("diff")
    assert "wrong" not in str(error.value)


def test_a_long_diff_is_cut_between_lines(github):
    comment("| a | row |\n" * 10_000)
    body = github.comments[0]["body"]
    assert len(body) <= LONGEST
    assert "| a | row |\n\n*Cut short" in body
