"""An explanation as a table of words, for a terminal and as a page that needs no other file."""

from typing import NamedTuple

from rich.console import Console
from rich.table import Table
from rich.text import Text

from sentihop.display.templating import load_template
from sentihop.display.wording import count, printable
from sentihop.models.base.family import family_of
from sentihop.predict.answers import Explanation
from sentihop.predict.terminal import NARROWED, describe_predictions, ranked

BAR = 10  # characters, for the greatest share
SHOWN_UNKNOWN = 10


class Line(NamedTuple):
    """A row of the table: a word, or the bias."""

    word: str
    is_aspect: bool
    attention: list[float]  # of each hop; empty where the word is never attended to
    share: float | None


class View(NamedTuple):
    """What both forms show. A share is of the label's lead over the runner-up, in log-odds."""

    label: str
    rival: str
    hops: int
    lines: list[Line]  # empty for a model with nothing to show
    bias: float | None
    lead: float | None
    step: str  # what a row of attention is called

    @property
    def greatest_share(self) -> float:
        return max(abs(self.bias or 0), *(abs(line.share or 0) for line in self.lines)) or 1

    @property
    def greatest_weight(self) -> float:
        return max((weight for line in self.lines for weight in line.attention), default=1)

    @property
    def finding(self) -> str | None:
        """The deciding word in a sentence or, for a model without shares, the most attended."""
        if not self.lines:
            return None
        if self.lead is None:
            word, _, attention, _ = max(self.lines, key=lambda line: sum(line.attention))
            mean = f", on average over its {count(self.hops, self.step)}" * (self.hops > 1)
            return f"The model attends most to “{word}”: {sum(attention) / self.hops:.1%}{mean}."
        word, _, _, share = max(self.lines, key=lambda line: line.share or 0)
        lead = f"the lead of {self.label} over {self.rival}, which is {self.lead:.2f}"
        if share is None or share <= 0:
            return f"No word speaks for {self.label}: the bias alone gives {lead}."
        if self.bias is not None and self.bias > share:
            strongest = f"The strongest word is “{word}”, with {share:.2f}."
            return f"The bias adds more than any word, {self.bias:.2f}, to {lead}. {strongest}"
        return f"The deciding word is “{word}”: it adds {share:.2f} to {lead}."

    @property
    def legend(self) -> list[str]:
        attention = f"Attention is how much of a {self.step}'s reading went to the word."
        shares = (
            f"A share is what the word adds to the lead of {self.label} (+) over {self.rival} "
            "(-), in log-odds. The shares and the bias sum to that lead exactly."
        )
        return [attention] * (self.hops > 0) + [shares] * (self.lead is not None)


def view_of(explanation: Explanation) -> View:
    (label, _), (rival, _), *_ = ranked(explanation.prediction)
    hops, shares, biases = explanation.attention or [], explanation.shares, explanation.bias
    lines = [
        Line(
            word,
            at in explanation.aspect_words,
            [hop[at] for hop in hops] if any(hop[at] for hop in hops) else [],
            shares[label][at] - shares[rival][at] if shares else None,
        )
        for at, word in enumerate(explanation.words if hops or shares else [])
    ]
    bias = biases[label] - biases[rival] if biases else None
    lead = None if bias is None else bias + sum(line.share or 0 for line in lines)
    step = family_of(explanation.variant).attention_row if hops else ""
    return View(label, rival, len(hops), lines, bias, lead, step)


def caveats(explanation: Explanation) -> list[str]:
    """What the model lacks, did not read or does not know."""
    variant, unknown, found = explanation.variant, explanation.unknown_words, []
    if explanation.attention is None:
        found.append(f"{variant} has no attention.")
    if explanation.shares is None:
        found.append(f"{variant}'s score is not a sum over words, so no word has an exact share.")
    if explanation.prediction.narrowed:
        found.append(f"{NARROWED.capitalize()}: {len(explanation.words)} words were read.")
    if unknown:
        shown = " ".join(unknown[:SHOWN_UNKNOWN]) + " ..." * (len(unknown) > SHOWN_UNKNOWN)
        found.append(f"The model does not know these words: {printable(shown)}")
    return found


def print_explanation(explanation: Explanation) -> None:
    view, console = view_of(explanation), Console(markup=False, emoji=False, highlight=False)
    print(describe_predictions([explanation.prediction]), end="\n\n")
    if view.finding:
        print(printable(view.finding), end="\n\n")
    if view.lines:
        table = _table(view)
        # With many hops, a line that wraps is better than numbers that are cut short.
        unbounded = console.options.update_width(1000)
        console.width = max(console.width, console.measure(table, options=unbounded).maximum)
        console.print(table, "")
    print(*map(printable, view.legend), *caveats(explanation), sep="\n")


def explanation_page(explanation: Explanation) -> str:
    return load_template("predict", "explanation.html.j2", autoescape=True).render(
        variant=explanation.variant,
        prediction=explanation.prediction,
        ranked=ranked(explanation.prediction),
        view=view_of(explanation),
        caveats=caveats(explanation),
    )


def _table(view: View) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column("word", max_width=30, overflow="fold")
    for hop in range(1, view.hops + 1):
        table.add_column(f"{view.step} {hop}", justify="right")
    if view.lead is not None:
        table.add_column("share")
    greatest = view.greatest_share
    for line in view.lines:
        word = printable(line.word)
        name = Text(f"[{word}]", "bold") if line.is_aspect else Text(word)
        weights = [f"{weight:.1%}" for weight in line.attention] or [""] * view.hops
        table.add_row(name, *weights, *([] if line.share is None else [_bar(line.share, greatest)]))
    if view.bias is not None:
        table.add_row("(bias)", *[""] * view.hops, _bar(view.bias, greatest))
        table.add_row("(lead)", *[""] * view.hops, f"{view.lead:+6.2f}", style="bold")
    return table


def _bar(share: float, greatest: float) -> Text:
    sign, colour = ("+", "blue") if share > 0 else ("-", "red")
    return Text.assemble(f"{share:+6.2f} ", (sign * round(BAR * abs(share) / greatest), colour))
