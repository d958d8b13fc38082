"""Systems of linear equations, solved exactly."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import flint
import numpy as np
import sympy

from mhcalc.errors import InputError
from mhcalc.exact.matrices import Integers, over_one_denominator
from mhcalc.exact.numbers import rational

Point = tuple[sympy.Rational, ...]


@dataclass(frozen=True)
class Solutions:
    """Every solution of a system: `point` plus any combination of `directions`."""

    point: Point
    directions: tuple[Point, ...]

    @property
    def unique(self) -> bool:
        """Whether `point` is the only solution."""
        return not self.directions


def solve_linear(A: object, b: Iterable[object]) -> Solutions | None:
    """Every x with A x = b, or None if there is none.

    >>> solve_linear([[1, 1], [1, -2]], [1, 0])
    Solutions(point=(2/3, 1/3), directions=())
    >>> solve_linear([[1, 1], [2, 2]], [1, 3]) is None
    True
    """
    system, _ = augmented(A, b)
    unknowns = system.shape[1] - 1
    reduced, over, count = flint.fmpz_mat(system.tolist()).rref()
    rows = [[rational(int(n), int(over)) for n in row] for row in reduced.tolist()[:count]]
    led = {next(j for j, entry in enumerate(row) if entry): row for row in rows}
    if unknowns in led:
        return None
    point = tuple(led[j][-1] if j in led else sympy.S.Zero for j in range(unknowns))
    directions = tuple(
        tuple(-led[j][free] if j in led else rational(int(j == free)) for j in range(unknowns))
        for free in range(unknowns)
        if free not in led
    )
    return Solutions(point, directions)


def rank(A: object) -> int:
    """The number of linearly independent rows."""
    return int(flint.fmpz_mat(over_one_denominator(A, "A")[0].tolist()).rank())


def affine_dimension(points: Iterable[Sequence[object]]) -> int:
    """The dimension of the points' convex hull: 0 for one point, 1 for a segment, and so on."""
    return rank([[1, *point] for point in points]) - 1


def augmented(A: object, b: Iterable[object]) -> tuple[Integers, int]:
    """The matrix [A b] as Python integers, and their denominator."""
    left, left_over = over_one_denominator(A, "A")
    right, right_over = over_one_denominator([[entry] for entry in b], "b")
    if len(left) != len(right):
        raise InputError(f"there are {len(left)} rows, but {len(right)} right-hand sides.")
    parts = left.astype(object) * right_over, right.astype(object) * left_over
    return np.hstack(parts), left_over * right_over


def solve_square(matrix: Integers, right: Integers) -> tuple[Integers, int]:
    """Numerators and a positive denominator of the x with `matrix` x = `right`.

    Raises ZeroDivisionError if the matrix is singular.
    """
    if not right.size:
        return right.astype(object), 1
    sides = flint.fmpz_mat(right.reshape(len(right), -1).tolist())
    numerators, over = flint.fmpz_mat(matrix.tolist()).solve(sides).numer_denom()
    whole = np.array([int(n) for n in numerators.entries()], dtype=object)
    return whole.reshape(right.shape), int(over)


def product(matrix: Integers, vector: Integers) -> Integers:
    """A matrix times a vector, in Python integers."""
    result: Integers = matrix.astype(object) @ vector.astype(object)
    return result
