"""Answers on random grids, beside those of NetworkX and scikit-image."""

import itertools
import math

import networkx as nx
import numpy as np
import pytest
from skimage.graph import MCP_Geometric, route_through_array

import gridways as gw


def test_shortest_paths_are_those_of_networkx(rng):
    connected = 0
    for _ in range(60):
        walls = rng.random(rng.integers(2, 9, 2)) < 0.25
        graph = nx.grid_2d_graph(*walls.shape)
        graph.remove_nodes_from(map(tuple, np.argwhere(walls).tolist()))
        maze = gw.Paths(walls, wall=True, rule="four-way")
        for start, end in rng.choice(list(graph), (4, 2)).tolist():
            start, end = tuple(start), tuple(end)
            routes = maze.between(start, end).best("shortest")
            if not nx.has_path(graph, start, end):
                assert (routes.count(), routes.value) == (0, None)
                continue
            connected += 1
            expected = sorted(nx.all_shortest_paths(graph, start, end))
            assert (routes.count(), routes.value) == (len(expected), len(expected[0]) - 1)
            assert sorted(routes) == expected
            assert routes.central() in expected
    assert 100 < connected < 240


def test_shares_are_the_betweenness_of_networkx():
    graph = nx.grid_2d_graph(6, 7)
    walls = [(1, 1), (2, 4), (4, 3)]
    graph.remove_nodes_from(walls)
    expected = nx.betweenness_centrality_subset(graph.to_directed(), [(0, 0)], [(5, 6)])
    share = gw.Paths(size=(6, 7), walls=walls, rule="four-way", best="shortest").table("share")
    for cell in set(graph) - {(0, 0), (5, 6)}:
        assert share[cell] == pytest.approx(expected[cell])


@pytest.mark.parametrize("diagonals", [False, True])
def test_least_cost_routes_are_those_of_scikit_image(rng, diagonals):
    steps = [step for step in itertools.product((-1, 0, 1), repeat=2) if any(step)]
    moves = [gw.Move(step, cost="sqrt2" if all(step) else 1) for step in steps]
    rule = gw.Rule(moves) if diagonals else "four-way"
    for _ in range(20):
        costs = rng.uniform(0.1, 9, rng.integers(2, 20, 2))
        end = (costs.shape[0] - 1, costs.shape[1] - 1)
        route, cost = route_through_array(costs, (0, 0), end, fully_connected=diagonals)
        routes = gw.Paths(costs, rule=rule).best("min-cost")
        assert routes.value == pytest.approx(cost, rel=1e-12)
        assert list(routes) == [[tuple(cell) for cell in route]]

        costs[1:][rng.random(costs[1:].shape) < 0.2] = math.inf
        surface, _ = MCP_Geometric(costs, fully_connected=diagonals).find_costs([(0, 0)])
        table = gw.Paths(costs, rule=rule).best("min-cost").table("best")
        np.testing.assert_allclose(np.nan_to_num(table, nan=math.inf), surface, rtol=1e-12)
