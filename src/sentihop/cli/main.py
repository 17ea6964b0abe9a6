"""The entry point. Commands import their work when they run, so that `--help` is instant."""

import sys
from io import TextIOWrapper

import typer

from sentihop.cli.add import add
from sentihop.cli.analyze import analyze
from sentihop.cli.check import check
from sentihop.cli.comment import comment
from sentihop.cli.diff import diff
from sentihop.cli.evaluate import evaluate
from sentihop.cli.explain import explain
from sentihop.cli.export import export
from sentihop.cli.init import init
from sentihop.cli.inspect import inspect
from sentihop.cli.predict import predict
from sentihop.errors import SentihopError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def sentihop() -> None:
    """Train, compare and use aspect-level and sentence-level sentiment models."""


app.command()(init)
app.command()(inspect)
app.command()(add)
app.command()(predict)
app.command()(analyze)
app.command()(evaluate)
app.command()(explain)
app.command()(export)
app.command()(diff)
app.command()(check)
app.command()(comment)


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):  # its encoding may lack a character of a review
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app()
    except SentihopError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(1)
