"""`sentihop explain`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from sentihop.cli.model_options import SPAN_HELP, Model, load_model, note, parse_span


def explain(
    model: Model,
    text: Annotated[str, typer.Option(help="The text.")],
    aspect: Annotated[str | None, typer.Option(metavar="TERM", help="Its aspect.")] = None,
    span: Annotated[str | None, typer.Option(metavar="START:END", help=SPAN_HELP)] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a self-contained page.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the attention as JSON.")] = False,
) -> None:
    """Show what a prediction rests on: each hop's attention, and each word's share."""
    from sentihop.inference.output import open_output
    from sentihop.reporting.explanation import caveats, explanation_page, print_explanation

    if aspect is not None and span is not None:
        raise typer.BadParameter("Give either --aspect or --span.")
    asked = aspect if span is None else parse_span(span)
    explanation = load_model(model).explain(text, asked)
    if html:
        with open_output(html) as file:
            file.write(explanation_page(explanation).encode())
    if as_json:
        note(caveats(explanation))
        print(json.dumps(explanation.as_json()))
    else:
        print_explanation(explanation)
