"""Hash this stage's own `deps`, so that other stages can depend on all of them at once."""

from hashlib import sha256
from pathlib import Path

from ruamel.yaml import YAML

from stages.files import write_text


def main() -> None:
    deps = YAML(typ="safe").load(Path("dvc.yaml"))["stages"]["fingerprint"]["deps"]
    digest = sha256()
    for dep in map(Path, deps):
        for file in sorted(dep.rglob("*.py")) if dep.is_dir() else [dep]:
            digest.update(file.as_posix().encode() + sha256(file.read_bytes()).digest())
    write_text("data/training_code.sha256", digest.hexdigest() + "\n")


if __name__ == "__main__":
    main()
