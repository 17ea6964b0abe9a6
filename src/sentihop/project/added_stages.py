"""Carrying the stages that a user added to a dvc.yaml into its next version.

A project keeps only the hash of the file as it was copied. So the added stages are cut out, and if
what is left has that hash, they were the only edit.
"""

import re
from collections.abc import Iterator
from itertools import product

from sentihop.core.errors import SentihopError
from sentihop.core.parameters import parse_params
from sentihop.project.copy import content_hash

FILLER = r"[ \t]*(?:#.*)?\n"  # a blank line, or a comment
STAGES = re.compile(rf"^stages:.*\n(?:(?:{FILLER})* +\S.*\n)*", re.MULTILINE)
CODE_PATH = re.compile(r"(?<![\w/.-])(?:src/sentihop|stages)/[\w/.${}-]*[\w}]")


def added_stages(edited: str, new: str, original_hash: str | None) -> str | None:
    """The text of the stages that `new` lacks, with their comments. None after any other edit."""
    try:
        names = parse_params(edited, "")["stages"].keys() - parse_params(new, "")["stages"].keys()
    except (SentihopError, KeyError, AttributeError):
        return None
    name = "|".join(re.escape(str(name)) for name in names)
    stage = rf"  [\"']?(?:{name})[\"']?:.*\n(?:(?:{FILLER})*   +\S.*\n)*"
    groups = rf"^((?:{FILLER})*)({stage}(?:(?:{FILLER})*{stage})*)((?:{FILLER})*)"
    for spans in product(*map(_extents, re.finditer(groups, edited, re.MULTILINE))):
        rest = edited
        for start, end in reversed(spans):
            rest = rest[:start] + rest[end:]
        if spans and content_hash(rest.encode()) == original_hash:
            return "\n".join(edited[start:end].strip("\n") + "\n" for start, end in spans)
    return None


def with_stages(pipeline: str, stages: str) -> str | None:
    """They go last, where every template is defined. None if they use one that is gone."""
    merged = STAGES.sub(lambda found: f"{found[0]}\n{stages}", pipeline, count=1)
    try:
        parse_params(merged, "")
    except SentihopError:
        return None
    return merged


def _extents(group: re.Match[str]) -> Iterator[tuple[int, int]]:
    """Where adjacent added stages may begin and end: lines round them may be the user's or not."""
    starts = [group.start(1) + line.start() for line in re.finditer("(?m)^", group[1])]
    ends = [group.start(3) + line.start() for line in re.finditer("(?m)^", group[3])]
    return product(starts, ends)
