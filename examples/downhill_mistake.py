"""A solution to boj-1520 with a mistake in it, for docs/stress.md to find."""

import sys
from functools import cache

sys.setrecursionlimit(100_000)
rows, cols = map(int, input().split())
heights = [list(map(int, input().split())) for _ in range(rows)]


@cache
def paths_from(row: int, col: int) -> int:
    if (row, col) == (rows - 1, cols - 1):
        return 1
    return sum(
        paths_from(r, c)
        for r, c in [(row, col + 1), (row + 1, col), (row, col - 1)]
        if 0 <= r < rows and 0 <= c < cols and heights[r][c] < heights[row][col]
    )


print(paths_from(0, 0))
