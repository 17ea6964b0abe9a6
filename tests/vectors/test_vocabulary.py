import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from sentihop.training.dataset import Dataset, words_and_vectors
from sentihop.vectors.table import VectorTable, build_vocabulary, unknown_vector, word_keys

VECTORS = np.array([[1, 2], [3, 4], [5, 6], [7, 8]], np.float32)
TABLE = VectorTable.from_keys(word_keys(["good", "tea", "bad", "unused"]), np.arange(4), VECTORS)
TOKENS = pa.table(
    {
        "split": ["train", "test", "train", "validation"],
        "label": ["up", "down", "down", "up"],
        "words": [["tea", "good"], ["bad", "bad", "tea"], ["zzz", "tea"], ["good"]],
        "text": ["Tea good", "Bad bad tea", "Zzz tea", "Good"],
        "start": [0, 8, 4, 0],
        "end": [3, 11, 7, 4],
        "aspect_start": [0, 2, 1, 0],
        "aspect_end": [1, 3, 2, 1],
    }
)


def test_it_covers_every_split_and_counts_training_words_only():
    assert build_vocabulary(TOKENS, TABLE).to_pydict() == {
        "word": ["", "tea", "good", "zzz", "bad"],
        "id": [0, 1, 2, 3, 4],
        "count": [0, 2, 1, 1, 0],
        "has_vector": [False, True, True, False, True],
        "vector": [[0, 0], [3, 4], [1, 2], unknown_vector(2).tolist(), [5, 6]],
    }


def test_the_order_of_the_examples_is_immaterial():
    assert build_vocabulary(TOKENS.take([3, 2, 1, 0]), TABLE) == build_vocabulary(TOKENS, TABLE)


def test_the_vectors_come_back_from_parquet_bit_for_bit(tmp_path):
    pq.write_table(build_vocabulary(TOKENS, TABLE), tmp_path / "vocab.parquet", row_group_size=2)
    words, vectors = words_and_vectors(pq.ParquetFile(tmp_path / "vocab.parquet").read())
    assert vectors.tobytes() == TABLE.lookup(words)[0].tobytes()


def test_a_dataset_gives_each_split_its_examples_in_order():
    dataset = Dataset.from_tables(TOKENS, build_vocabulary(TOKENS, TABLE))
    inputs, targets = dataset.splits["train"]
    assert [dataset.labels[target] for target in targets] == ["up", "down"]
    assert [inputs.sequences.words_of(row) for row in (0, 1)] == [["tea", "good"], ["zzz", "tea"]]
    assert inputs.sequences.aspect_start.tolist() == [0, 1]
    assert [example.aspect for example in inputs.examples] == ["Tea", "tea"]
    test = dataset.splits["test"].inputs
    assert test.vectors[test.sequences.ids_of(0)].tolist() == [[5, 6], [5, 6], [3, 4]]
