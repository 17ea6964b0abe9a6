"""The scripts of optional/dvc.yaml: `python -m optional.stages.NAME`, from the project's root."""

import stages  # noqa: F401  It sets every stage up.
