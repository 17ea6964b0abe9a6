"""Lists and objects written in a line or a cell, as JSON or as Python prints them."""

import ast
import json
import re
import warnings
from contextlib import suppress

from sentihop.formats import limits

# Text that is copied from a web page has no-break spaces between its values. Strings keep theirs.
_NO_BREAK = re.compile(r"""('(?:[^'\\]|\\.)*+'?|"(?:[^"\\]|\\.)*+"?)|\xa0""")


def parse_literal(text: str) -> object:
    """The value, or None if the text is not a literal within the limit. Nothing in it is run."""
    with suppress(ValueError, RecursionError):
        return json.loads(text, strict=False)
    if len(text) > limits.LITERAL_CHARACTERS:
        return None
    faults = suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError)
    with faults, warnings.catch_warnings(action="ignore"):  # of unknown escapes, such as \d
        return ast.literal_eval(_NO_BREAK.sub(lambda match: match[1] or " ", text).strip())
    return None
