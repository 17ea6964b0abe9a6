"""What `sentihop inspect` says about a file."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from sentihop.core.records import CONFLICT, Example
from sentihop.corpus.read import Corpus
from sentihop.display.wording import count, printable
from sentihop.text.cleaning import text_key

SHOWN_LINES = 10
SHOWN_LABELS = 20
SHOWN_EXAMPLES = 3
CONTEXT = 40  # characters on each side of an aspect


def counts(corpus: Corpus) -> dict[str, object]:
    """The output of `--json`."""
    return {
        "format": corpus.format,
        "examples": len(corpus.examples),
        "labels": dict(_labels(corpus)),
        "skipped": {reason: len(lines) for reason, lines in corpus.skipped.items()},
        "repaired": {reason: len(lines) for reason, lines in corpus.repaired.items()},
    }


def describe(corpus: Corpus, all_lines: bool = False) -> str:
    """The report for people: a heading on the left, its findings on the right."""
    limit = None if all_lines else SHOWN_LINES
    unit = corpus.unit
    duplicates, contradictions = find_repeats(corpus)
    header = corpus.header_line or 1
    title = f", with its header on {unit} {header} (what is above it is not read)" * (header > 1)
    sections = {
        "Format": [corpus.format + title],
        "Task": ["aspect" if corpus.has_aspects else "sentence"],
        "Columns": _columns(corpus),
        "Examples": [_size(corpus), *map(_example, corpus.examples[:SHOWN_EXAMPLES])],
        "Labels": list(_label_lines(corpus)),
        **_opinions(corpus),
        "Skipped": _reasons(corpus.skipped, unit, limit),
        "Repaired": _reasons(corpus.repaired, unit, limit),
        "Duplicates": _groups(duplicates, "repeated (all are kept)", unit, limit),
        "Contradictions": _groups(contradictions, "with differing labels", unit, limit),
    }
    return "\n".join(
        f"{'' if index else heading:<16}{printable(line)}"
        for heading, lines in sections.items()
        for index, line in enumerate(lines or ["none"])
    )


def _labels(corpus: Corpus) -> list[tuple[str, int]]:
    tally = Counter(example.label for example in corpus.examples if example.label is not None)
    return sorted(tally.items(), key=lambda item: (-item[1], item[0]))


def _columns(corpus: Corpus) -> list[str]:
    lines = [", ".join(f"{role}: {column!r}" for role, column in corpus.roles.items())]
    if unused := [column for column in corpus.columns if column not in corpus.roles.values()]:
        lines.append(f"not used: {', '.join(map(repr, unused))}")
    return lines


def _size(corpus: Corpus) -> str:
    if not corpus.has_aspects:
        return f"{len(corpus.examples):,}, starting with"
    texts = len({example.text for example in corpus.examples})
    bare = len(corpus.sentences) - texts
    others = f" ({bare:,} more without one)" if bare else ""
    return f"{len(corpus.examples):,} in {count(texts, 'text')}{others}, starting with"


def _example(example: Example) -> str:
    text, start, end = example.text, example.start or 0, example.end or 2 * CONTEXT
    if example.start is None:
        shown = text[:end] + "..." * (len(text) > end)
    else:
        before = "..." * (start > CONTEXT) + text[max(0, start - CONTEXT) : start]
        after = text[end : end + CONTEXT] + "..." * (len(text) > end + CONTEXT)
        shown = f"{before}[{example.aspect}]{after}"
    return f"  {shown}" + (f" -> {example.label}" if example.label else "")


def _label_lines(corpus: Corpus) -> Iterator[str]:
    labels, total = _labels(corpus), len(corpus.examples)
    width = max((len(label[:CONTEXT]) for label, _ in labels[:SHOWN_LABELS]), default=0)
    for label, n in labels[:SHOWN_LABELS]:
        note = "  (left out of training and scoring)" if label == CONFLICT else ""
        yield f"{label[:CONTEXT]:<{width}}  {n:>7,}  {n / total:6.1%}{note}"
    if len(labels) > SHOWN_LABELS:
        yield f"and {len(labels) - SHOWN_LABELS:,} more: is this the right column?"
    if "label" not in corpus.roles and len(corpus.columns) > len(corpus.roles):
        yield "none (if a column holds them, name it with --label-column)"
    elif labels and (unlabelled := total - sum(n for _, n in labels)):
        yield f"{count(unlabelled, 'example')} without a label"


def _opinions(corpus: Corpus) -> dict[str, list[str]]:
    """A section only for a file that says more than its examples hold."""
    kinds = {
        "with opinion words": sum(o.opinion_start is not None for o in corpus.opinions),
        "with a category": sum(o.category is not None for o in corpus.opinions),
        "without an aspect": sum(o.start is None for o in corpus.opinions),
    }
    parts = ", ".join(f"{n:,} {kind}" for kind, n in kinds.items() if n)
    note = "all are kept, but models that judge a given aspect use only the examples"
    return {"Opinions": [f"{len(corpus.opinions):,}: {parts}", note]} if parts else {}


def _reasons(reasons: Mapping[str, list[int]], unit: str, limit: int | None) -> list[str]:
    described = []
    for reason, lines in reasons.items():
        described += [f"{len(lines):,}: {reason}", _places(list(map(str, lines)), unit, limit)]
    return described


def _groups(groups: Sequence[list[int]], what: str, unit: str, limit: int | None) -> list[str]:
    places = [
        "=".join(map(str, lines[:limit])) + "=..." * (lines[:limit] != lines) for lines in groups
    ]
    heading = f"{count(len(groups), 'example')} {what}"
    return [heading, _places(places, unit, limit)] if groups else []


def _places(places: Sequence[str], unit: str, limit: int | None) -> str:
    shown = places[:limit]
    hidden = len(places) - len(shown)
    rest = f" and {hidden:,} more (--all-lines lists them)" if hidden else ""
    return f"  {unit}{'s' * (len(places) > 1 or '=' in places[0])} {', '.join(shown)}{rest}"


def find_repeats(corpus: Corpus) -> tuple[list[list[int]], list[list[int]]]:
    """The lines of each text and aspect that is repeated: with one label, and with several."""
    groups = defaultdict(list)
    for line, (text, start, end, label, _) in zip(corpus.lines, corpus.examples, strict=True):
        # An aspect is identified by the text up to its end, and by its words.
        parts = [text] if start is None else [text, text[:end], text[start:end]]
        groups[tuple(map(text_key, parts))].append((line, label))

    duplicates: list[list[int]] = []
    contradictions: list[list[int]] = []
    for group in groups.values():
        if len(group) > 1:
            labels = {label for _, label in group if label is not None}
            kind = contradictions if len(labels) > 1 else duplicates
            kind.append([line for line, _ in group])
    return duplicates, contradictions
