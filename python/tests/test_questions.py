"""Counts, values, tables and single paths, and the Python types that they come as."""

import itertools
import math
from collections import Counter
from decimal import Decimal

import numpy as np
import pytest

import gridways as gw

RING = gw.Paths([[0, 0, 0], [0, 1, 0], [0, 0, 0]], wall=1)


def test_the_founding_problems():
    assert gw.Paths("11111\n11011\n10111\n11111", wall=0).count() == 5
    assert gw.Paths(size=(22, 22), rule="pipe").count() == 4345413252
    assert gw.Paths([[9, 8], [6, 7], [5, 4]], rule="downhill").count() == 3


def test_counts_are_ints_past_the_limit_on_decimal_text():
    paths, exact = gw.Paths(size=(8001, 8001)), math.comb(16000, 8000)
    assert exact > 10**4300
    assert paths.count() == exact
    for mod in 1, 10**9 + 7, 1e9 + 7, np.int64(1000), 2**63 - 1:
        assert paths.count(mod=mod) == exact % int(mod)
    approx = paths.count(approx=True)
    assert isinstance(approx, Decimal)
    assert abs(approx / exact - 1) < Decimal("1e-9")


def test_backtracking_agrees():
    pipes = gw.Paths(size=(8, 8), rule="pipe")
    assert pipes.count(method="backtrack") == pipes.count()
    assert pipes.count(method="backtrack", mod=7) == pipes.count() % 7


def test_nth_follows_iteration_from_both_ends():
    paths = gw.Paths(size=(3, 4), rule="right-down-diagonal")
    listed = list(paths)
    assert len(listed) == 25
    assert [paths.nth(index) for index in range(-25, 25)] == listed * 2
    assert paths.first() == paths.nth(np.uint8(0)) == listed[0]
    for index in 25, -26, 10**5000, -(10**5000):
        with pytest.raises(IndexError):
            paths.nth(index)


def test_nth_takes_an_index_of_any_size():
    # Under this rule a path is a binary number, a digit for each row.
    paths = gw.Paths(size=(15001, 2), moves=[(1, -1), (1, 0), (1, 1)], end=(-1, slice(None)))
    index = 10**4400 + 12345
    assert int("".join(str(col) for _, col in paths.nth(index)), 2) == index


def test_iteration_is_lazy():
    first, second = itertools.islice(gw.Paths(size=(200, 200)), 2)
    assert (first[199], second[199]) == ((0, 199), (1, 198))


def test_samples_are_uniform_and_follow_the_seed():
    paths = gw.Paths(size=(3, 3))
    drawn = Counter(map(tuple, paths.sample(6000, seed=1)))
    assert set(drawn) == set(map(tuple, paths))
    assert all(850 < times < 1150 for times in drawn.values())
    assert paths.sample(50, seed=2**64 - 1) == paths.sample(50, seed=2**64 - 1)
    assert paths.sample(50) != paths.sample(50)


def test_an_empty_set_is_an_answer():
    paths = gw.Paths("#.\n..").best("shortest")
    assert (paths.count(), list(paths), paths.sample(3), bool(paths)) == (0, [], [], False)
    assert paths.value is paths.values is paths.decimal_value is None
    assert paths.first() is paths.central() is paths.any_path() is None
    assert paths.why_empty() == "the start (0, 0) is a wall"
    assert RING
    assert RING.why_empty() is None


def test_a_value_is_an_int_or_the_nearest_float():
    whole = gw.Paths([[10**25, 1.5, 0.5]]).best("min-sum")
    assert (type(whole.value), whole.value) == (int, 10**25 + 2)
    tied = gw.Paths([[0, 0.1, 0.2], [0.3, 9, 0], [0, 0, 0]]).best("min-sum")
    assert (tied.value, tied.decimal_value, tied.count()) == (0.3, Decimal("0.3"), 2)
    long = gw.Paths([[10**25, 0.25]]).best("min-sum")
    assert long.decimal_value == Decimal("10000000000000000000000000.25")
    diagonal = gw.Paths(size=(2, 2), rule="octile").best("shortest")
    assert (diagonal.value, diagonal.decimal_value) == (math.sqrt(2), Decimal("1.414213562"))


def test_later_objectives_break_ties():
    paths = gw.Paths(size=(4, 4), rule="four-way")
    for routes in (
        paths.best("shortest", "fewest-turns"),
        paths.best("shortest").best("fewest-turns"),
        paths.best(["shortest", "fewest-turns"]),
        gw.Paths(size=(4, 4), rule="four-way", best="shortest, fewest-turns"),
    ):
        assert (routes.value, routes.values, routes.count()) == (6, (6, 1), 2)


def test_between_replaces_the_ends_and_shares_the_grid():
    paths = gw.Paths(size=(5, 5), rule="king", start="any", end="any")
    routes = paths.between((0, 0), (2, -1)).best("shortest")
    assert routes.grid is paths.grid
    assert (routes.value, routes.central()[-1]) == (4, (2, 4))
    assert routes.between([(0, 0), (4, slice(None))], "diagonal").count() == 2


def test_tables_of_counts_hold_ints_and_zero_on_walls():
    expected = {
        "arriving": [[1, 1, 1], [1, 0, 1], [1, 1, 2]],
        "leaving": [[2, 1, 1], [1, 0, 1], [1, 1, 1]],
        "through": [[2, 1, 1], [1, 0, 1], [1, 1, 2]],
    }
    for of, entries in expected.items():
        for options, dtype, kind in [
            ({}, object, int),
            ({"mod": 5}, np.int64, int),
            ({"approx": True}, object, Decimal),
        ]:
            table = RING.table(of, **options)
            assert (table.dtype, table.tolist()) == (dtype, entries)
            assert {type(entry) for entry in table.ravel().tolist()} == {kind}


def test_large_entries_stay_right():
    paths = gw.Paths(size=(600, 600))
    assert paths.table()[-1, -2] == math.comb(1197, 599)
    small, huge = paths.table(approx=True, at=[(1, 1), (-1, -1)])
    assert small == 2
    assert abs(huge / math.comb(1198, 599) - 1) < Decimal("1e-9")


def test_shares_and_best_values_are_floats_and_nan_on_walls():
    share = RING.table("share")
    best = RING.between((0, 1), (2, 2)).best("shortest").table("best")
    assert share.dtype == best.dtype == np.float64
    np.testing.assert_array_equal(share, [[1, 0.5, 0.5], [0.5, np.nan, 0.5], [0.5, 0.5, 1]])
    np.testing.assert_array_equal(best, [[np.nan, 0, 1], [np.nan, np.nan, 2], [np.nan, np.nan, 3]])


def test_a_whole_best_value_is_never_rounded():
    with pytest.raises(gw.InputError, match=r"\(0, 1\) doesn't fit"):
        gw.Paths([[2**53, 1]]).best("min-sum").table("best")


def test_an_infinite_entry_is_inf_and_has_no_remainder():
    paths = gw.Paths(size=(1, 3), rule="four-way", end=(0, 0), best="shortest")
    assert paths.table().tolist() == [[1, 1, 1]]
    paths = gw.Paths([[1, 1, 0, 0]], rule="four-way", end=(0, 0), best="min-sum")
    assert paths.table().tolist() == [[1, 1, math.inf, math.inf]]
    with pytest.raises(gw.InfiniteError, match=r"\(0, 2\)"):
        paths.table(mod=5)


def test_at_keeps_the_order_of_single_cells():
    paths = gw.Paths(size=(4, 4))
    assert paths.table(at=[(3, 3), (0, 0), (1, 1), (-1, -1)]).tolist() == [20, 1, 2, 20]
    assert paths.table(at="diagonal").tolist() == [1, 2, 6, 20]
    assert paths.table(at=[]).shape == (0,)


def test_the_layers_of_the_states_add_up():
    pipes = gw.Paths(size=(6, 6), rule="pipe")
    layers = [pipes.table(state=state) for state in pipes.rule.states]
    assert len(layers) == 3
    assert (sum(layers) == pipes.table()).all()
