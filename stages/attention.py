"""Tables 4 and 5: where five hops attend in the paper's example, without and with location."""

import sys

from sentihop.models.base.model import Inputs
from sentihop.models.memnet.model import predict
from sentihop.records import Example
from sentihop.text.spacy_import import import_spacy_without_torch
from sentihop.text.tokenizer import Tokenizer
from sentihop.text.vector_store import Receipt, open_table
from sentihop.training.studies import headline
from stages.files import project_root, read_json, read_params, write_json
from stages.runs import load_dataset, plans

HOPS = 5
TEXT = "great food but the service was dreadful!"
EXAMPLES = [Example(TEXT, 19, 26, "negative"), Example(TEXT, 6, 10, "positive")]


def main(name: str) -> None:
    import_spacy_without_torch()
    params, dataset = read_params(), load_dataset(name)
    sequences = Tokenizer("en")(EXAMPLES)
    table = open_table(Receipt(**read_json(f"data/vectors/{name}.json")), project_root())
    inputs = Inputs(sequences, table.lookup(sequences.words)[0])
    maps = []
    for variant in ("memnet", "memnet_loc2"):
        seeds = plans(params, variant, params["seeds"]["sweep"], hops=HOPS)
        _, best = headline(dataset, seeds, f"{name} {variant} (attention)")
        assert best.model is not None
        scores = predict(best.model, inputs, explain=True)
        for row, attention in enumerate(scores.attention or []):
            aspect = range(sequences.aspect_start[row], sequences.aspect_end[row])
            context = {i: word for i, word in enumerate(sequences.words_of(row)) if i not in aspect}
            maps.append(
                {
                    "variant": variant,
                    "text": TEXT,
                    "aspect": EXAMPLES[row].aspect,
                    "expected": EXAMPLES[row].label,
                    "label": dataset.labels[scores.logits[row].argmax()],
                    "tokens": list(context.values()),
                    "attention": attention[:, list(context)].tolist(),
                }
            )
    write_json(f"results/attention/{name}.json", maps)


if __name__ == "__main__":
    main(*sys.argv[1:])
