from sentihop.reviews.outputs.frames import findings_of
from tests.reviews.findings.made_up import finder


def test_a_themes_file_that_appears_during_the_run_is_kept(tmp_path):
    model, path = finder(), tmp_path / "themes.txt"
    read = model.find
    model.find = lambda texts: path.write_text("Mine: tea") and read(texts)
    found = findings_of(model, ["The tea was cold."], themes=path)
    assert path.read_text() == "Mine: tea"
    assert "tea: tea" in (tmp_path / "themes-2.txt").read_text()
    assert "themes-2.txt" in found.notes[-1]
