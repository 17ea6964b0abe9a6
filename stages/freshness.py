"""List what has changed since each optional stage ran. The report reruns when this list changes."""

from pathlib import Path

from sentihop.core import paths
from sentihop.core.files import write_json
from sentihop.core.hashes import hash_of
from sentihop.project.freshness.optional_lock import OptionalLock

OUTPUT = Path("data/freshness.json")


def main() -> None:
    lock = OptionalLock()
    changes = {record.name: lock.changes(record) for record in lock.chain.records}
    write_json(OUTPUT, {"lock": hash_of(paths.OPTIONAL_LOCK), "changes": changes})
