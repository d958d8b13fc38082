"""Exact solutions of two-player games."""

from importlib import import_module
from typing import Any

_HOMES = {
    "Game": "model.game",
    "MhcalcError": "errors",
    "Mixed": "model.mixed",
    "Tree": "model.tree",
    "best_responses": "solve.responses",
    "eliminate_dominated": "solve.dominance",
    "equilibria": "solve.equilibria",
    "explain": "working.explain",
    "guessing_game": "games.guessing",
    "is_equilibrium": "solve.responses",
    "minimax": "solve.minimax",
    "minimax_over": "solve.parametric",
    "monty_hall": "games.monty_hall",
    "monty_hall_tree": "games.monty_hall",
    "number_matching": "games.matching",
    "optimal_strategies": "solve.optimal",
    "pure_equilibria": "solve.pure",
    "read_game": "formats.read",
    "saddle_points": "solve.pure",
    "value": "solve.minimax",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(name)
    return getattr(import_module(f"mhcalc.{_HOMES[name]}"), name)
