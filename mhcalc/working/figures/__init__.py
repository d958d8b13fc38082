"""Figures, as exact data. `render.figures` draws them."""

from mhcalc.model.game import Game
from mhcalc.working.figures.cubes import cube
from mhcalc.working.figures.envelopes import envelope
from mhcalc.working.figures.figure import MAX_REPLIES, Figure
from mhcalc.working.figures.plans import doors
from mhcalc.working.figures.responses import response_diagram
from mhcalc.working.figures.trees import game_tree
from mhcalc.working.figures.triangles import triangle
from mhcalc.working.figures.values import value_plot

__all__ = ["cube", "doors", "envelope", "game_tree", "response_diagram", "triangle", "value_plot"]


def fitting(game: Game) -> Figure | None:
    """The figure that suits a game's size and kind, if one does."""
    if min(game.shape) < 2 or max(game.shape) > MAX_REPLIES:
        return None
    if 2 in game.shape and game.constant_sum is not None:
        return envelope(game)
    if game.shape == (2, 2):
        return response_diagram(game)
    return triangle(game, game.shape.index(3)) if 3 in game.shape else None
