import numpy as np
import pytest

from sentihop.core.errors import SentihopError
from sentihop.reviews.findings.themes.common_themes import listed_problems, listed_themes
from sentihop.reviews.findings.themes.space import Space, open_space
from sentihop.reviews.findings.themes.topics import Topic
from sentihop.reviews.model.bundles import open_bundle
from sentihop.reviews.training.corpora import CORPORA, OpinionCorpus
from sentihop.reviews.training.themes import domains
from sentihop.reviews.training.themes.domains import Domain, Labelled, read_domain
from sentihop.reviews.training.themes.fitting import LensSettings, fit_lenses
from sentihop.reviews.training.themes.scores import b_cubed_f1, grouping_f1
from sentihop.reviews.training.themes.shipping import ship
from tests.reviews.findings.made_up import embed

THEMES = {"kettle": "kitchen", "toaster": "kitchen", "rake": "garden", "hose": "garden"}
OPINIONS = [Labelled(Topic(a, "odd", False, True, 0, -1), theme) for a, theme in THEMES.items()]


def test_b_cubed_is_as_in_bagga_and_baldwin_s_example():
    precision, recall = 16 / 21, 1  # groups of 5, 2 and 5, of which the last two are merged
    found = b_cubed_f1("aaaaabbbbbbb", "aaaaabbccccc")
    assert found == pytest.approx(200 * precision * recall / (precision + recall))


def test_a_review_that_was_learned_from_is_not_tested(tmp_path, monkeypatch):
    line = "The {0} was bad {1}####[['{0}', '{2}', 'negative', 'bad']]\n".format
    (tmp_path / "train").write_text(line("tea", ".", "drink") * 2 + line("lid", ".", "other"))
    (tmp_path / "test").write_text(line("Tea", "!", "drink") + line("chai", ".", "drink"))
    monkeypatch.setattr(domains, "published_files", lambda names, at: {n: at / n for n in names})
    corpus = OpinionCorpus("", "", {"train": ("train",), "test": ("test",)}, "", "", True)
    read = read_domain(Domain(corpus, {"dr.*": "drinks"}), tmp_path)
    found = [[(topic.aspect, theme) for topic, theme in split] for split in read]
    assert found == [[("tea", "drinks")], [("chai", "drinks")]]


@pytest.mark.slow
def test_categories_draw_phrases_together_and_are_shipped_for_their_base_alone(tmp_path):
    plain, folder = Space(embed), tmp_path / "themes"
    settings = LensSettings(rank=8, steps=40, learning_rate=0.02, noise=0, keep=0)
    lenses = fit_lenses([OPINIONS], plain, settings)
    ship(lenses, "base", [CORPORA["flightabsa"]], folder)
    ours, other = (open_space(embed, base, folder) for base in ("base", "other"))
    phrases = list(THEMES)
    assert np.array_equal(ours.vectors(phrases), plain.through(lenses).vectors(phrases))
    assert np.array_equal(other.vectors(phrases), plain.vectors(phrases))
    kettle, toaster, rake, _ = ours.vectors(phrases)
    assert kettle @ toaster > 0.5 > kettle @ rake
    assert grouping_f1(OPINIONS, plain) == pytest.approx(200 / 3)


def test_what_learned_from_restricted_data_is_not_shipped(tmp_path):
    with pytest.raises(SentihopError, match="research only"):
        ship(Space(embed).lenses, "base", [CORPORA["laptop"]], tmp_path / "themes")
    assert not list(tmp_path.iterdir())


def test_the_shipped_space_fits_general_and_the_common_list():
    themes, problems = open_space(None, open_bundle("general").model.settings.pretrained).lenses
    assert set(themes.entries) == set(listed_themes().values())
    assert set(problems.entries) == set(listed_problems().values())
