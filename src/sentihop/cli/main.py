"""The entry point. Commands import their work when they run, so that `--help` is instant."""

import sys
from typing import Annotated

import typer

from sentihop import __version__
from sentihop.cli.analyze import analyze
from sentihop.cli.ci import check, comment, diff
from sentihop.cli.compare import compare, examples
from sentihop.cli.models import evaluate, explain, export
from sentihop.cli.predict import predict
from sentihop.cli.projects import add, init, inspect, upgrade
from sentihop.cli.repeats import StrictCommand
from sentihop.cli.signals import Stopped, exit_cleanly_on_signals, ignore_signals
from sentihop.cli.stdout import checked_stdout
from sentihop.core.errors import SentihopError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        print(f"sentihop {__version__}")
        raise typer.Exit


_VERSION = typer.Option("--version", callback=_show_version, help="Print the version.")


@app.callback()
def sentihop(version: Annotated[bool, _VERSION] = False) -> None:
    """Train, compare and use aspect-level and sentence-level sentiment models."""


USING = (inspect, predict, analyze, evaluate, explain, export)
for command in (init, add, upgrade, *USING, examples, compare, diff, check, comment):
    app.command(cls=StrictCommand)(command)


def main() -> None:
    exit_cleanly_on_signals()
    try:
        with checked_stdout():
            app()
    except Stopped:
        ignore_signals()
        raise
    except SentihopError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(1)
