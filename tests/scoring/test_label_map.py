from sentihop.scoring.label_map import labels_by_spelling


def test_usual_names_of_polarities_need_no_map():
    known = labels_by_spelling(["negative", "positive"], {})
    assert [known.get(name) for name in ("pos", "neg", "neu", "1")] == [
        "positive",
        "negative",
        None,
        None,
    ]


def test_a_map_comes_before_a_usual_name():
    assert labels_by_spelling(["negative", "positive"], {"Bad": None})["bad"] is None


def test_beside_other_labels_a_usual_name_may_mean_another():
    assert "good" not in labels_by_spelling(["negative", "positive", "very positive"], {})
