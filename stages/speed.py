"""Time the predictions of every saved model of the default run, or of the encoder's."""

import sys
from pathlib import Path

from sentihop.records import Example
from sentihop.speed.hardware import hardware
from sentihop.speed.throughput import per_second
from stages.files import read_params, read_table, write_json
from stages.plan import dataset_names, headline_variants


def main(target: str, encoder_datasets: str = "") -> None:
    """`encoder_datasets` is the parameter that lists the datasets whose encoder is timed."""
    params, rows = read_params(), []
    for name in params[encoder_datasets] if encoder_datasets else dataset_names(params):
        table = read_table(f"data/tokens/{name}.parquet").to_pylist()
        examples = [
            Example(r["text"], r["start"], r["end"]) for r in table if r["split"] == "train"
        ]
        for variant in ["encoder"] if encoder_datasets else headline_variants(name, params):
            # As it left its training: the copy with the extractor may not have been made yet.
            bundle = Path("data/trained" if variant == "compact" else "models", name, variant)
            rate = round(per_second(bundle, examples), 1)
            rows.append({"dataset": name, "variant": variant, "per_second": rate})
    write_json(target, {"hardware": hardware(), "rows": rows})


if __name__ == "__main__":
    main(*sys.argv[1:])
