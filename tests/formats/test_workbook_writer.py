from datetime import UTC, date, datetime
from io import BytesIO

import pytest
from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from sentihop import SentihopError
from sentihop.formats.writing import workbook_writer
from sentihop.formats.writing.workbook_writer import Sheet, write_workbook


def written(values):
    """The cells under the header, as they are read back."""
    file = BytesIO()
    write_workbook(file, [Sheet("a", ["=x"], ([{"=x": value}] for value in values))])
    header, *cells = (cell for (cell,) in load_workbook(file).active.iter_rows())
    assert (header.value, header.data_type) == ("=x", "s")
    return cells


def test_text_stays_text():
    texts = ["=1+1", "+1", "#N/A", "007", "1/2", " café 🙂 ", "a\r\nb", "\0\x1b\uffff", "_x0041_"]
    texts += ["<r>&amp;</r>", "x" * 32_767]
    assert [(unescape(c.value), c.data_type) for c in written(texts)] == [(t, "s") for t in texts]


def test_numbers_and_dates_keep_their_type_if_excel_can_hold_them():
    kept = [5, 0.25, True, datetime(2024, 5, 1, 12)]
    spelled = [10**15 + 1, float("inf"), date(1850, 1, 1), datetime(2024, 5, 1, tzinfo=UTC), [1]]
    values = [cell.value for cell in written([float("nan"), "\ud83d", *kept, *spelled])]
    assert values == [None, "\\ud83d", *kept, *map(str, spelled)]


@pytest.mark.slow
def test_excel_s_limits_are_named(monkeypatch):
    with pytest.raises(SentihopError, match=r"Row 3 .* 32,768 characters in the column '=x'.*csv"):
        written(["a", "🙂" * 16_384])
    with pytest.raises(SentihopError, match="16,385 columns"):
        write_workbook(BytesIO(), [Sheet("a", list(map(str, range(16_385))), [])])
    monkeypatch.setattr(workbook_writer, "MAX_ROWS", 3)
    assert len(written("ab")) == 2
    with pytest.raises(SentihopError, match="more than the 3 rows"):
        written("abc")
