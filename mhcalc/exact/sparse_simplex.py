"""The revised simplex method on sparse rational columns, from any starting basis.

The program is to maximise one variable z[goal], subject to M z = b, where z >= 0 apart from the
free variables. Their columns must be independent, and they never leave the basis.

It ends because it cannot cycle. Ties in the ratio test are broken by a second, infinitely small,
right-hand side, so that nearly every pivot gains something; after one that does not, the next
follows Bland's rule.
"""

import random
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import flint

from mhcalc.errors import CertificateError
from mhcalc.exact.progress import report
from mhcalc.exact.sparse_factors import Column, Factors

#: The basis is factored afresh after this many pivots.
_STALE = 16


@dataclass(frozen=True)
class SparseProgram:
    """A feasible and bounded program whose rows are independent. Entries are `flint.fmpq`."""

    columns: list[Column]
    height: int
    b: Column
    free: range
    goal: int


def optimum(program: SparseProgram, guess: Mapping[int, int]) -> tuple[list[Any], list[Any]]:
    """Optimal values of the variables, and optimal prices of the rows.

    `guess` puts the columns that are likely to be basic in tiers, from 0 for the likeliest. The
    better the guess, the fewer the pivots; the answer is exact whatever it is.
    """
    search = _Search(program, guess)
    search.become_feasible()
    prices = search.climb(program.goal, 1)
    values: list[Any] = [0] * len(program.columns)
    for j, level in zip(search.factors.basis, search.levels, strict=True):
        values[j] = level
    return values, prices


class _Search:
    def __init__(self, program: SparseProgram, guess: Mapping[int, int]) -> None:
        self.program = program
        self.columns = list(program.columns)
        self.pivots = 0
        tiers = {**guess, **dict.fromkeys(program.free, -1)}
        self.factors = Factors(self.columns, program.height, tiers)
        if -1 in self.factors.basis:
            tiers = dict.fromkeys(range(len(self.columns)), max(tiers.values()) + 1) | tiers
            self.factors = Factors(self.columns, program.height, tiers)
        self.levels = self.factors.solve(program.b)
        self.nudges: list[Any] = [0] * program.height

    def become_feasible(self) -> None:
        """Gather the negative levels into one artificial column, and drive it out of the basis."""
        short = {
            place: level
            for place, level in enumerate(self.levels)
            if level < 0 and self.factors.basis[place] not in self.program.free
        }
        if not short:
            return
        column: Column = {}
        for place, level in short.items():
            for i, entry in self.columns[self.factors.basis[place]].items():
                column[i] = column.get(i, 0) + level * entry
        artificial = len(self.columns)
        self.columns.append({i: entry for i, entry in column.items() if entry})
        self.pivot(min(short), artificial, self.factors.solve(self.columns[artificial]))
        self.climb(artificial, -1)
        if artificial in self.factors.basis:
            raise CertificateError("a linear program that must have a solution had none.")

    def climb(self, goal: int, sign: int) -> list[Any]:
        """Raise `sign * z[goal]` until it is greatest or leaves the basis; return the prices."""
        draw = random.Random(0).randrange
        self.nudges = [flint.fmpq(draw(2**20, 2**21)) for _ in self.levels]
        stalled = False
        while goal in self.factors.basis:
            prices = self.factors.prices([sign * (j == goal) for j in self.factors.basis])
            entering = self.entering(prices, first=stalled)
            if entering is None:
                return prices
            solved = self.factors.solve(self.columns[entering])
            place = self.leaving(solved, goal)
            stalled = not (self.levels[place] or self.nudges[place])
            self.pivot(place, entering, solved)
        return []

    def entering(self, prices: list[Any], first: bool) -> int | None:
        """The column that gains most at these prices, or the first that gains at all."""
        basic = set(self.factors.basis)
        best, least = None, 0
        for j, column in enumerate(self.program.columns):
            if j not in basic:
                price = sum([entry * prices[i] for i, entry in column.items() if prices[i]])
                if price < least:
                    if first:
                        return j
                    best, least = j, price
        return best

    def leaving(self, solved: list[Any], goal: int) -> int:
        """The place whose level first falls to zero. In a tie, the artificial column leaves."""
        basis, free = self.factors.basis, self.program.free
        ratios = {
            place: self.levels[place] / rate
            for place, rate in enumerate(solved)
            if rate and rate > 0 and basis[place] not in free
        }
        if not ratios:
            raise CertificateError("a linear program that must be bounded was not.")
        least = min(ratios.values())
        return min(
            (place for place, ratio in ratios.items() if ratio == least),
            key=lambda p: (basis[p] != goal, self.nudges[p] / solved[p], basis[p]),
        )

    def pivot(self, place: int, entering: int, solved: list[Any]) -> None:
        for vector in (self.levels, self.nudges):
            if step := vector[place] / solved[place]:
                for i, rate in enumerate(solved):
                    if rate:
                        vector[i] -= step * rate
                vector[place] = step
        self.factors.swap(place, entering, solved)
        if self.factors.swaps >= _STALE:
            old = {j: place for place, j in enumerate(self.factors.basis)}
            self.factors = Factors(self.columns, self.program.height, dict.fromkeys(old, 0))
            self.levels = [self.levels[old[j]] for j in self.factors.basis]
            self.nudges = [self.nudges[old[j]] for j in self.factors.basis]
        self.pivots += 1
        report("Pivoting exactly", self.pivots, "pivots")
