import pytest
from sklearn.metrics import accuracy_score, confusion_matrix, f1_score

from sentihop import SentihopError
from sentihop.formats import terms
from sentihop.formats.read import read_corpus
from sentihop.predict.evaluation import IS_CONFLICT, NO_LABEL
from sentihop.vectors.store import SAMPLE_FILE

SAMPLE_TEST = SAMPLE_FILE.with_name("aspects_test.xml")


def test_scores_are_the_reports(model):
    every = read_corpus(SAMPLE_TEST).examples
    examples = [example for example in every if example.label != "conflict"]
    expected = [example.label for example in examples]
    predicted = [prediction.label for prediction in model.predict_many(examples)]
    evaluation = model.evaluate(SAMPLE_TEST)
    assert evaluation.examples == len(examples)
    assert evaluation.left_out == {IS_CONFLICT: len(every) - len(examples)}
    assert evaluation.accuracy == pytest.approx(100 * accuracy_score(expected, predicted))
    assert evaluation.macro_f1 == pytest.approx(
        100 * f1_score(expected, predicted, average="macro")
    )
    counts = [list(row.values()) for row in evaluation.confusion.values()]
    assert counts == confusion_matrix(expected, predicted).tolist()


def test_rows_left_out_are_counted_and_absent_labels_lower_no_score(model, tmp_path):
    label = model.predict("Good tea", "tea").label
    path = tmp_path / "few.csv"
    path.write_text(f"said,term,label\nGood tea,tea,{label}\nGood tea,tea,\nGood tea,cup,{label}")
    evaluation = model.evaluate(path, text="said")
    assert evaluation.as_json() == {"examples": 1, "accuracy": 100, "macro_f1": 100}
    assert evaluation.left_out == {NO_LABEL: 1, terms.NOT_FOUND: 1}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text,aspect,label\nGood tea,tea,5", "line 2: .* label '5'.* negative, neutral, positive"),
        ("text,aspect\nGood tea,tea", "no labels.*--label-column"),
        ("text,label\nGood tea,positive", "no aspects.*--aspect-column"),
        ("text,aspect,label\nOdd tea,tea,conflict", "nothing to score.*conflict"),
        ("text,aspect,label\n", "nothing to score: it has no rows"),
    ],
)
def test_a_file_that_does_not_fit_is_refused(model, tmp_path, content, message):
    (tmp_path / "unfit.csv").write_text(content)
    with pytest.raises(SentihopError, match=rf"unfit\.csv.*{message}"):
        model.evaluate(tmp_path / "unfit.csv")
