"""What the warm servers need not do twice. Each shortcut gives the result of the slow way."""

import json
import marshal
import os
import pickle
from _imp import _fix_co_filename
from contextlib import contextmanager
from hashlib import sha256
from importlib.machinery import SourceFileLoader
from io import BytesIO
from pathlib import Path


def remembered(folder, content, work, store):
    """`work()`, once for each content among all forks. `store` is pickle or marshal."""
    file = Path(folder, sha256(content).hexdigest())
    if not file.exists():
        draft = file.with_suffix(f".{os.getpid()}")
        draft.write_bytes(store.dumps(work()))
        draft.replace(file)
    return store.loads(file.read_bytes())


def compile_once(folder):
    """Each project has its own copy of the package, which Python would compile again."""
    compile_source = SourceFileLoader.source_to_code

    def source_to_code(loader, source, path):
        code = remembered(folder, source, lambda: compile_source(loader, source, path), marshal)
        _fix_co_filename(code, str(path))
        return code

    SourceFileLoader.source_to_code = source_to_code


def parse_yaml_once(folder):
    """DVC spends most of its time on parsing the same YAML, and on writing dvc.lock.

    So it gets each text's values from a cache, and writes its locks as JSON, which is YAML too.
    """
    from dvc import dvcfile
    from dvc.utils import serialize, strictyaml
    from dvc.utils.serialize import _yaml

    parse, modify = _yaml.parse_yaml, dvcfile.modify_yaml

    def parse_yaml(text, path, typ="safe"):
        if typ != "safe":
            return parse(text, path, typ)
        if text.startswith('{\n "'):
            return json.loads(text)
        return remembered(folder, f"yaml {text}".encode(), lambda: parse(text, path), pickle)

    def dump_yaml(path, entries):
        Path(path).write_text(json.dumps(entries, indent=1))

    @contextmanager
    def modify_lock(path, fs):
        entries = _yaml.load_yaml(path) if Path(path).exists() else {}
        yield entries
        dump_yaml(path, entries)

    _yaml.parse_yaml = serialize.parse_yaml = strictyaml.parse_yaml = parse_yaml
    serialize.dump_yaml = dump_yaml
    dvcfile.modify_yaml = lambda path, fs: (modify_lock if path.endswith(".lock") else modify)(
        path, fs
    )


def draw_once():
    """The first figure loads matplotlib's writers and fonts."""
    import matplotlib as mpl
    from matplotlib.figure import Figure

    with mpl.rc_context({"pdf.fonttype": 42}):
        figure = Figure(layout="constrained")
        figure.subplots().set_title("Title", fontweight="bold")
        for kind in ("svg", "pdf"):
            figure.savefig(BytesIO(), format=kind)
