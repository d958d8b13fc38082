"""The search for extreme equilibria, by matching the vertices of two polyhedra.

The method is that of Avis, Rosenberg, Savani and von Stengel (2010). A player's *best-response
polyhedron* holds each mix of that player, with any bound v on what the other can earn against it.
It has a variable for every strategy of the game: a probability for each of the player's own, and
for each of the other's, how far it falls short of v. Two mixes are in equilibrium when no strategy
is both played and short, that is, when their points have no non-zero variable in common. The
extreme equilibria are the pairs of vertices of which that is true.
"""

import math

import numpy as np

from mhcalc.exact.dictionaries import Array
from mhcalc.exact.masks import disjoint_pairs, sizes
from mhcalc.exact.matrices import Integers, magnitude
from mhcalc.exact.walk import Corners, walk
from mhcalc.solve.games import positive


def extreme_pairs(A: Integers, B: Integers) -> tuple[Integers, Integers, Array]:
    """The extreme row mixes and column mixes, as weights, and the pairs (i, j) in equilibrium."""
    m, n = A.shape
    if m < n:
        columns, rows, pairs = extreme_pairs(B.T, A.T)
        return rows, columns, pairs[:, ::-1]
    # Columns are variables 0 to n - 1, and rows follow. The polyhedron of fewer dimensions goes
    # first: a row that is short at all its vertices is never played, and leaves the other.
    row_names, column_names = list(range(n, n + m)), list(range(n))
    Q = _polyhedron(A, column_names, row_names)
    always = int(np.bitwise_and.reduce(Q.supports))
    playable = [i for i in range(m) if not always >> row_names[i] & 1]
    P = _polyhedron(B[playable].T, [row_names[i] for i in playable], column_names)
    at_p, at_q = _matches(P.supports.astype(Q.supports.dtype), Q.supports, m, n)
    (used_p, i), (used_q, j) = (np.unique(at, return_inverse=True) for at in (at_p, at_q))
    rows = np.zeros((len(used_p), m), dtype=object)
    rows[:, playable] = P.points(used_p)[:, n:][:, playable]
    return rows, Q.points(used_q)[:, :n], np.column_stack([i, j])


def most_vertices(m: int, n: int) -> int:
    """The most vertices that an m×n game's two polyhedra can have, by the upper bound theorem."""
    return sum(
        math.comb(m + n - (d + 1) // 2, d // 2) + math.comb(m + n - d // 2 - 1, (d - 1) // 2) - 1
        for d in (m, n)
    )


def _polyhedron(payoffs: Integers, own: list[int], replies: list[int]) -> Corners:
    """The vertices for a player who mixes the columns, against one who is paid by the rows."""
    # Start at the first column and a best reply to it. With z the mix, s the shortfalls and
    # g[i] = payoffs[best] - payoffs[i], the equations are sum(z) = 1 and s[i] = s[best] + g[i] z.
    # The first takes the place of row `best`, and removes z[0] from the others.
    payoffs = positive(payoffs)
    payoffs = payoffs if magnitude(payoffs) < 2**60 else payoffs.astype(object)
    best = int(payoffs[:, 0].argmax())
    gaps = payoffs[best] - payoffs
    M, b = gaps[:, :1] - gaps, gaps[:, 0].copy()
    M[:, 0], M[best], M[best, 0], b[best] = -1, 1, 0, 1
    names = [replies[best], *own[1:], *replies[:best], own[0], *replies[best + 1 :]]
    return walk(M, b, names)


def _matches(P: Array, Q: Array, m: int, n: int) -> Array:
    """The places of the pairs of supports that have nothing in common."""
    # A support in P has at most n variables and one in Q at most m. If both are full, they are
    # disjoint only as complements, which sorting finds. Only degenerate vertices need a search.
    full_p, full_q = sizes(P) == n, sizes(Q) == m
    p, short_p, q, short_q = map(np.flatnonzero, (full_p, ~full_p, full_q, ~full_q))
    complements = (2 ** (m + n) - 1) - Q[q]
    _, i, j = np.intersect1d(P[p], complements, assume_unique=True, return_indices=True)
    k, to_any = disjoint_pairs(P[short_p], Q, m + n)
    h, to_full = disjoint_pairs(Q[short_q], P[p], m + n)
    return np.hstack([[p[i], q[j]], [short_p[k], to_any], [p[to_full], short_q[h]]])
