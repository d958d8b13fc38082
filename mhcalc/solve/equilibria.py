"""All extreme equilibria, by matching the vertices of the two best-response polytopes."""

import numpy as np

from mhcalc.exact.walk import all_vertices
from mhcalc.model.game import Game
from mhcalc.model.mixed import Mixed
from mhcalc.solve.certificates import certified_payoffs
from mhcalc.solve.games import own_payoffs, positive, strategic
from mhcalc.solve.memory import remembered
from mhcalc.solve.solutions import Equilibria, Equilibrium, in_order


@remembered
def equilibria(game: Game) -> Equilibria:
    """All extreme Nash equilibria of a game, degenerate or not, in a stable order.

    >>> found = equilibria(Game([[2, 0], [0, 1]], [[1, 0], [0, 2]]))
    >>> [equilibrium.payoffs for equilibrium in found]
    [(2, 1), (1, 2), (2/3, 2/3)]
    """
    game = strategic(game)
    m, n = game.shape
    P = all_vertices(positive(own_payoffs(game, 1)), np.ones(n, dtype=np.int64))
    Q = all_vertices(positive(own_payoffs(game, 0)), np.ones(m, dtype=np.int64))
    clash = (P[:, :-1] != 0).astype(float) @ np.roll(Q[:, :-1] != 0, m, axis=1).astype(float).T
    matched = [(P[i, :m].tolist(), Q[j, :n].tolist()) for i, j in np.argwhere(clash == 0)]
    matched = [(x, y) for x, y in matched if any(x)]
    rows, columns = (in_order(map(list, {tuple(p[s]) for p in matched})) for s in (0, 1))
    pairs = sorted((rows.index(x), columns.index(y)) for x, y in matched)
    payoffs = certified_payoffs(game, rows, columns, pairs)
    row_mixes = [Mixed._from_weights(game.rows, x) for x in rows]
    column_mixes = [Mixed._from_weights(game.columns, y) for y in columns]
    extreme = tuple(
        Equilibrium(row_mixes[i], column_mixes[j], paid)
        for (i, j), paid in zip(pairs, payoffs, strict=True)
    )
    return Equilibria(game, extreme, tuple(pairs))
