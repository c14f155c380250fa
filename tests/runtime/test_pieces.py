from hypothesis import given
from hypothesis import strategies as st

from askwell.runtime.network import map_rows
from askwell.runtime.pieces import Pieces, windows


@given(st.text("ab.。", max_size=200), st.integers(8, 40))
def test_windows_cover_every_piece(text, size):
    pieces = Pieces([5] * len(text), [(index, index + 1) for index in range(len(text))])
    runs = [range(len(text))[window] for window in windows(text, pieces, size)]
    assert {index for run in runs for index in run} == set(range(len(text)))
    assert max(map(len, runs)) <= size
    assert sum(map(len, runs)) <= 2 * len(text)


@given(st.lists(st.integers(), max_size=300), st.integers(1, 4))
def test_rows_keep_their_order(rows, threads):
    assert map_rows(str, rows, threads) == [str(row) for row in rows]
