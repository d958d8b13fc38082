"""A tree, its solution, and the pieces of a game with a parameter, as sentences and tables."""

import sympy

from mhcalc.model.mixed import Mixed
from mhcalc.model.tree import Tree
from mhcalc.render.forms import html, plain
from mhcalc.render.results import described
from mhcalc.solve.parametric import Piece, Pieces
from mhcalc.solve.sequence_form import TreeMinimax
from mhcalc.working.figures.trees import MAX_NODES, game_tree
from mhcalc.working.phrases import Phrase, counted, say
from mhcalc.working.rounding import rounded
from mhcalc.working.steps import Passage, Points, passage
from mhcalc.working.tables import Grid
from mhcalc.working.worked.trees import tree_setting

#: The most information sets of one player, or pieces, that a page lists.
_PAGE = 100


@described.register
def _(tree: Tree, most: int) -> object:
    return tree_setting(tree, game_tree(tree) if tree.size <= MAX_NODES else None)


@described.register
def _(found: TreeMinimax, most: int) -> object:
    value = say("The value of the game to {} is {}.", found.players[0], found.value)
    return passage(value, found.note or None, *(_choices(found, side, most) for side in (0, 1)))


def _choices(found: TreeMinimax, side: int, most: int) -> Grid | Phrase | None:
    name, mixes = found.players[side], (found.row, found.column)[side]
    if not found.tree.perfect_recall:
        return say("An optimal mix of plans for {}: {}.", name, *mixes.values())
    reached = found.reached(side)
    if not reached:
        return None
    caption = say("An optimal strategy for {}.", name)
    if len(reached) > most:
        sets = counted(len(reached), "information set")
        caption = say("{} These are the first {} of the {} that it can reach.", caption, most, sets)
    elif len(reached) < len(mixes):
        caption = say("{} Information sets that it never reaches are left out.", caption)
    cells = tuple((mixes[label],) for label in reached[:most])
    return Grid(cells, reached[:most], ("Action",), caption, "Information set")


@described.register
def _(pieces: Pieces, most: int) -> object:
    rest = pieces[most:]
    more = say("That leaves {}, up to {}.", counted(len(rest), "piece"), pieces.high)
    return passage(
        *(_piece(piece, pieces.players) for piece in pieces[:most]), more if rest else None
    )


def _piece(piece: Piece, players: tuple[str, str]) -> Passage:
    mixes = zip(players, (piece.row, piece.column), strict=True)
    return passage(
        say(
            "For {}, the value to {} is {}, with this optimal pair:",
            _span(piece),
            players[0],
            piece.value,
        ),
        Points(tuple(say("{}: {}{}", name, "always " * _pure(mix), mix) for name, mix in mixes)),
    )


@described.register
def _(piece: Piece, most: int) -> object:
    return say(
        "for {}, the value {}, with {} against {}",
        _span(piece),
        piece.value,
        piece.row,
        piece.column,
    )


def _pure(mix: Mixed) -> bool:
    return len(mix.support) == 1


def _span(piece: Piece) -> Phrase:
    if piece.low == piece.high:
        return say("{} = {}", piece.symbol, piece.low)
    low, high = (_end(end, piece.symbol) for end in (piece.low, piece.high))
    return say("{} from {} to {}", piece.symbol, low, high)


def _end(number: sympy.Expr, symbol: sympy.Symbol) -> object:
    """An end of a piece: exact, with a rounding beside it if it is not rational."""
    if number.is_Rational:
        return number
    if not number.has(sympy.CRootOf):
        return say("{} (about {})", number, rounded(number, 6))
    scale, root = number.as_coeff_Mul()
    _, whole = sympy.Poly(root.poly.as_expr(symbol / scale), symbol).clear_denoms(convert=True)
    return say("about {} (a root of {})", rounded(number, 6), whole.primitive()[1].as_expr())


for _kind in Tree, TreeMinimax, Pieces, Piece:
    plain.register(_kind, lambda result: plain(described(result, _PAGE)))
    html.register(_kind, lambda result: html(described(result, _PAGE)))
