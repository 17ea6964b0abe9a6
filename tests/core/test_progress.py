import sys

import pytest

from sentihop.core import progress


@pytest.fixture
def clock(monkeypatch):
    """Every look at it takes a second."""
    seconds = iter(range(10**6))
    monkeypatch.setattr("tqdm.std.time", lambda: next(seconds))
    monkeypatch.setattr(progress, "monotonic", lambda: next(seconds))


def test_a_log_gets_a_plain_line_a_minute(clock, capsys):
    assert sum(progress.progress(range(200), "work", "runs")) == 19900
    lines = capsys.readouterr().err.split("\n")[:-1]
    assert 2 <= len(lines) <= 4
    assert all(line.startswith("work: ") and line.isprintable() for line in lines)


def test_short_work_leaves_nothing_in_a_log(capsys):
    assert list(progress.progress(range(3), "work", "runs")) == [0, 1, 2]
    assert capsys.readouterr().err == ""


def test_a_terminal_gets_a_bar(clock, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    list(progress.progress(range(20), "work", "runs"))
    assert capsys.readouterr().err.count("\r") > 5


def test_a_bulletin_is_as_rare(clock, capsys):
    bulletin = progress.Bulletin()
    for _ in range(130):
        bulletin("news")
    assert capsys.readouterr().err == "news\nnews\n"
