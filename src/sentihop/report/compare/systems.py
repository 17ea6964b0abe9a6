"""What the arguments of `sentihop compare` name: our variants, and other systems' files."""

from collections import Counter
from collections.abc import Collection, Sequence
from difflib import get_close_matches
from glob import glob
from pathlib import Path

from sentihop.core.errors import SentihopError
from sentihop.formats.input_file import STDIN
from sentihop.report.compare.predictions import OPTION

Systems = dict[str, list[Path]]  # by name. One of our variants has no files.


def parse_systems(arguments: Sequence[str], variants: Collection[str]) -> Systems:
    """Each is VARIANT, FILE or NAME=FILE[,FILE...]. A NAME that comes again adds its files."""
    given = [_parse(argument, variants) for argument in arguments]
    stems = Counter(name or _stem(files[0]) for name, files in given)
    systems: Systems = {}
    for chosen, files in given:
        name = chosen or _stem(files[0])
        if not chosen and (stems[name] > 1 or name in variants):
            name = files[0].as_posix()
        if name in systems and not (chosen and files and systems[name]):
            raise SentihopError(
                f"Two systems are called {name!r}. Give each once, and name a file as NAME=FILE."
            )
        systems.setdefault(name, []).extend(files)
    for name, files in systems.items():
        if len({file.resolve() for file in files}) < len(files):
            raise SentihopError(f"{name} has one file twice, which is no second seed. Remove it.")
    return systems


def parse_columns(options: Sequence[str], systems: Systems) -> dict[str, str]:
    """Each system's column of predictions, from COLUMN for all files or SYSTEM=COLUMN for one's."""
    columns: dict[str | None, str] = {}  # None stands for every system
    for option in options:
        name, _, column = option.partition("=")
        if column and not systems.get(name):
            names = ", ".join(name for name, files in systems.items() if files) or "none"
            raise SentihopError(f"{OPTION} is {option!r}, but the systems with files are {names}.")
        system, column = (name, column) if column else (None, option)
        if (first := columns.setdefault(system, column)) != column:
            raise SentihopError(
                f"{OPTION} names both {first!r} and {column!r} for {system or 'every system'}. "
                "Give each system one column, as SYSTEM=COLUMN."
            )
    chosen = {name: columns.get(name, columns.get(None)) for name in systems}
    return {name: column for name, column in chosen.items() if column is not None}


def _parse(argument: str, variants: Collection[str]) -> tuple[str | None, list[Path]]:
    if argument in variants:
        return argument, []
    if _exists(argument):
        return None, [Path(argument)]
    name, equals, given = argument.partition("=")
    if not (name.strip() and equals and given):
        close = get_close_matches(argument, variants, 1)
        hint = f"Did you mean {close[0]}?" if close else f"The variants are {', '.join(variants)}."
        raise SentihopError(
            f"{argument!r} is neither a variant nor a file. {hint} For several files of one "
            "system, write NAME=FILE,FILE."
        )
    # A shell expands neither ~ nor * after an equals sign.
    parts = [given] if _exists(given) else filter(None, given.split(","))
    return name.strip(), [file for part in parts for file in _expanded(part)] or [Path(given)]


def _expanded(pattern: str) -> list[Path]:
    path = Path(pattern).expanduser()
    found = [] if _exists(pattern) else sorted(glob(str(path)))  # noqa: PTH207 (may be absolute)
    return list(map(Path, found)) or [path]


def _exists(name: str) -> bool:
    return Path(name) == STDIN or (bool(name) and Path(name).exists())


def _stem(file: Path) -> str:
    return "stdin" if file == STDIN else Path(file.name.removesuffix(".gz")).stem or str(file)
