"""Every vertex of a polytope {x >= 0 : M x <= b} with b >= 0, by lexicographic pivoting."""

import math

import numpy as np

from mhcalc.exact.matrices import Integers
from mhcalc.exact.simplex import Unbounded


def all_vertices(M: Integers, b: Integers) -> Integers:
    """A row for each vertex: the numerators of x and of the slacks, then their denominator."""
    m, n = M.shape
    start = np.hstack([b[:, None], M, np.eye(m, dtype=np.int64)]).astype(object).tolist()
    order = [0, *range(n + 1, n + m + 1)]
    todo = [(start, list(range(n, n + m)), 1)]
    seen, found = {frozenset(range(n, n + m))}, set()
    while todo:
        table, basic, over = todo.pop()
        point = [0] * (n + m) + [over]
        for variable, row in zip(basic, table, strict=True):
            point[variable] = row[0]
        common = math.gcd(*point)
        found.add(tuple(p // common for p in point))
        for s in set(range(n + m)) - set(basic):
            rows = [i for i in range(m) if table[i][s + 1] > 0]
            if not rows:
                raise Unbounded("the region is unbounded, so its vertices do not describe it.")
            r = rows[0]
            for i in rows[1:]:
                p, q = table[r][s + 1], table[i][s + 1]
                if next(filter(None, (table[i][k] * p - table[r][k] * q for k in order))) < 0:
                    r = i
            after = [*basic[:r], s, *basic[r + 1 :]]
            if frozenset(after) not in seen:
                seen.add(frozenset(after))
                top, p = table[r], table[r][s + 1]
                pivoted = [
                    [(a * p - row[s + 1] * t) // over for a, t in zip(row, top, strict=True)]
                    for row in table
                ]
                pivoted[r] = top
                todo.append((pivoted, after, p))
    return np.array(sorted(found), dtype=object)
