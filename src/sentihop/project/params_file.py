"""params.yaml by dotted key. An edit rewrites the lines of its key and no others.

Loading and dumping the whole file would indent it anew, and drop or misplace the comment that
follows a changed list.
"""

import re
from collections.abc import Mapping
from io import StringIO
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.nodes import CollectionNode, MappingNode, Node

from sentihop.core.drafts import draft_of
from sentihop.core.parameters import params_text, parse_params
from sentihop.core.paths import PARAMS

INDENTED_LIST = re.compile(r"^( *)\w+:.*\n\1 +- ", re.MULTILINE)


def value_at(values: Any, key: str) -> Any:
    """None if the key is absent, or leads through something that is no block."""
    for part in key.split("."):
        values = values.get(part) if isinstance(values, dict) else None
    return values


def set_params(path: Path, changes: Mapping[str, Any]) -> None:
    """Set values by dotted key. The file gets either all of the changes or none."""
    original = params_text(path).removeprefix("\ufeff")  # the parser's positions leave it out
    text = original.replace("\r\n", "\n").removesuffix("\n") + "\n"
    for key, value in changes.items():
        text = _edit(text, key.split("."), value)
    with draft_of(path.resolve()) as draft:
        draft.write_text(text, "utf-8", newline="\r\n" if "\r\n" in original else "\n")


def _edit(text: str, keys: list[str], value: Any) -> str:
    """Follow the keys down the blocks, then add to the last block or rewrite its entry."""
    block, values = YAML(typ="safe").compose(text), parse_params(text, PARAMS)
    while True:
        key, *keys = keys
        old = values.get(key)
        new = _replaced(old, keys, value)
        if key not in values:
            return _append(text, block, {key: new})
        name, node = next(entry for entry in block.value if entry[0].value == key)
        if _is_block(node) and keys:
            block, values = node, values[key]
        elif _is_block(node) and isinstance(new, list) and new[:-1] == old:
            return _append(text, node, new[-1:])
        else:
            entry = _render(text, {key: new}, name.start_mark.column).lstrip()
            return text[: name.start_mark.index] + entry + text[_end(node) :]


def _replaced(old: Any, keys: list[str], value: Any) -> Any:
    if not keys:
        return value
    old = old or {}
    return {**old, keys[0]: _replaced(old.get(keys[0]), keys[1:], value)}


def _is_block(node: Node) -> bool:
    return isinstance(node, CollectionNode) and not node.flow_style


def _end(node: Node) -> int:
    """Where a node's last value ends. A block's own end lies beyond the comments after it."""
    while _is_block(node):
        node = node.value[-1][1] if isinstance(node, MappingNode) else node.value[-1]
    return int(node.end_mark.index)


def _append(text: str, block: Node, entries: Any) -> str:
    at = text.index("\n", _end(block))
    return f"{text[:at]}\n{_render(text, entries, block.start_mark.column)}{text[at:]}"


def _render(text: str, value: Any, column: int) -> str:
    """The value as a block at this column, its lists indented as those of `text` are."""
    yaml, stream = YAML(), StringIO()
    yaml.width = 4096
    yaml.representer.ignore_aliases = lambda _: True
    if isinstance(value, dict) and INDENTED_LIST.search(text):
        yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.representer.add_representer(
        type(None), lambda dumper, _: dumper.represent_scalar("tag:yaml.org,2002:null", "null")
    )
    yaml.dump(value, stream)
    return "\n".join(" " * column + line for line in stream.getvalue().splitlines())
