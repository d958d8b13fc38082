"""Other solvers, behind one interface.

Each function does the work that is to be timed, and gives a function that reads the answer: a
value, or a set of equilibria as pairs of tuples.
"""

import re
import shutil
import subprocess
import sys
import tempfile
import warnings
from fractions import Fraction
from pathlib import Path

import numpy as np

import mhcalc


def our_value(A):
    solution = mhcalc.minimax(mhcalc.Game.zero_sum(A))
    return lambda: Fraction(solution.value.p, solution.value.q)


def our_equilibria(A, B):
    found = mhcalc.equilibria(mhcalc.Game(A, B))

    def mix(strategy):
        return tuple(Fraction(p.p, p.q) for p in strategy.probabilities)

    return lambda: {(mix(e.row), mix(e.column)) for e in found}


def highs_value(A):
    """The dual simplex without presolve, on the shifted matrix: its quickest form for large n."""
    from scipy.optimize import linprog

    (m, n), shift = A.shape, 1.0 - A.min()
    scale = 1 if A.max() < 10**6 else A.max() / 100  # HiGHS refuses very large entries.
    options = {"presolve": False}
    result = linprog(
        -np.ones(n), (A + shift) / scale, np.ones(m), method="highs-ds", options=options
    )
    return lambda: -scale / result.fun - shift


def nashpy_value(A):
    import nashpy

    x, y = nashpy.Game(A).linear_program()
    return lambda: float(x @ A @ y)


def nashpy_equilibria(A, B):
    import nashpy

    with warnings.catch_warnings(action="ignore"):
        found = list(nashpy.Game(A, B).vertex_enumeration())
    return lambda: {(tuple(x.tolist()), tuple(y.tolist())) for x, y in found}


def gambit_value(A):
    import pygambit

    result = pygambit.nash.lp_solve(pygambit.StrategicGame.from_arrays(A, -A), rational=True)
    return lambda: Fraction(result.equilibrium.payoffs["1"])


def gambit_equilibria(A, B):
    import pygambit

    result = pygambit.nash.enummixed_solve(pygambit.StrategicGame.from_arrays(A, B), rational=True)
    return lambda: {
        tuple(tuple(Fraction(p) for _, p in mix) for mix in profile)
        for profile in result.equilibria
    }


def lrsnash_equilibria(A, B):
    output = _lrsnash(A, B)

    def read():
        # A paragraph has one line for a row mix, marked 1, and a line marked 2 for each partner.
        found = set()
        for paragraph in re.split(r"\n\s*\n", output):
            mixes = {"1": [], "2": []}
            for player, numbers in re.findall(r"^([12]) +(.*)", paragraph, re.MULTILINE):
                mixes[player].append(tuple(map(Fraction, numbers.split()[:-1])))
            found |= {(x, y) for x in mixes["1"] for y in mixes["2"]}
        return found

    return read


def require_lrsnash():
    """Stop unless lrsnash 7.3 is on the PATH. Version 7.1 is wrong on large payoffs."""
    pennies = np.eye(2, dtype=int)
    if not shutil.which("lrsnash") or "v.7.3" not in _lrsnash(pennies, -pennies):
        sys.exit("lrsnash 7.3 must be on the PATH. It is in conda-forge's package lrslib.")


def _lrsnash(A, B):
    matrices = ("\n".join(" ".join(map(str, row)) for row in M.tolist()) for M in (A, B))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "game").write_text("{} {}\n\n{}\n\n{}\n".format(*A.shape, *matrices))
        command = ["lrsnash", "game"]
        return subprocess.run(
            command, cwd=folder, capture_output=True, text=True, check=True
        ).stdout
