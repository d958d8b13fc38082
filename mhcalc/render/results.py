"""The solver's results, each as the sentences and tables that describe it."""

from dataclasses import replace
from functools import singledispatch

from mhcalc.model.game import Game
from mhcalc.model.tree import Tree
from mhcalc.render.forms import html, plain
from mhcalc.solve import dominance
from mhcalc.solve.minimax import Minimax
from mhcalc.solve.optimal import OptimalStrategies
from mhcalc.solve.parametric import Pieces
from mhcalc.solve.pure import Security
from mhcalc.solve.responses import Deviation
from mhcalc.solve.sequence_form import TreeMinimax
from mhcalc.solve.solutions import Equilibria, Equilibrium, NashSubset
from mhcalc.working.blocks import Block
from mhcalc.working.phrases import named, say
from mhcalc.working.tables import Table, table
from mhcalc.working.worked import solutions
from mhcalc.working.worked.dominance import record, witnessed
from mhcalc.working.worked.naming import Side

#: The results that are shown between paragraphs, and those that can stand in a sentence.
_BLOCKS = Equilibria, Minimax, OptimalStrategies, dominance.Elimination
_VALUES = Equilibrium, NashSubset, Security, Deviation, dominance.Step
#: The most equilibria, corners or deletions that a page lists.
_PAGE = 100


def is_block(value: object) -> bool:
    """Whether a value stands between paragraphs, and not in one."""
    return isinstance(value, (Block, Game, *_BLOCKS, Tree, TreeMinimax, Pieces))


@singledispatch
def described(value: object, most: int) -> object:
    """A result as phrases and blocks, listing at most `most` things. Anything else is as it was."""
    return value


described.register(Equilibria, solutions.solution_set)
described.register(Minimax, solutions.optimal_pair)
described.register(OptimalStrategies, solutions.optimal_set)
described.register(dominance.Elimination, record)


@described.register
def _(game: Game, most: int) -> object:
    return described(table(game), most)


@described.register
def _(shown: Table, most: int) -> object:
    return replace(shown, most=min(shown.most, most))


@described.register
def _(step: dominance.Step, most: int) -> object:
    return witnessed(step, step._original)


@described.register
def _(found: Equilibrium, most: int) -> object:
    return say("{}, against {}, with payoffs {} and {}", found.row, found.column, *found.payoffs)


@described.register
def _(subset: NashSubset, most: int) -> object:
    return solutions.subset_alone(subset)


@described.register
def _(safe: Security, most: int) -> object:
    side = Side(safe.game, safe.player)
    return say("{}, by playing {}", safe.level, side.strategies(safe.strategies, "or"))


@described.register
def _(move: Deviation, most: int) -> object:
    return say("a gain of {}, by playing {}", move.gain, named(move.strategies, "or"))


for _kind in *_BLOCKS, *_VALUES:
    plain.register(_kind, lambda result: plain(described(result, _PAGE)))
    html.register(_kind, lambda result: html(described(result, _PAGE)))
