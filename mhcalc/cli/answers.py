"""What `value` and `solve` print, as text to read and as JSON."""

import builtins
import json
import keyword
import shutil
import sys
from collections.abc import Iterable

import sympy
from sympy.printing.str import StrPrinter

from mhcalc.errors import InputError, LimitError, MhcalcError, Place
from mhcalc.exact.numbers import exact, number_text
from mhcalc.formats.table import Family
from mhcalc.model.game import Game
from mhcalc.model.tree import Tree
from mhcalc.solve.equilibria import equilibria
from mhcalc.solve.games import constant_sum, strategic
from mhcalc.solve.minimax import value
from mhcalc.solve.sequence_form import recall_note, tree_value

#: The version of the JSON's layout.
FORMAT = 1
_WIDTH, _WIDEST = 80, 100


def shown(*values: object, to: str = "text") -> str:
    """Values as paragraphs. The width is the terminal's, and fixed for a file or a pipe."""
    from mhcalc.render.documents import document  # `value` and --json do without it.

    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else _WIDTH
    width = max(40, min(width, _WIDEST))
    return "\n\n".join(document(each, to, width).rstrip("\n") for each in values if each != "")


def recall(game: Game | Tree) -> str:
    """What must be said of a tree in which a player forgets."""
    return recall_note(game) if isinstance(game, Tree) else ""


def as_read(game: Game | Tree) -> list[object]:
    """The game as it was read, to stand above an answer."""
    if isinstance(game, Game):
        return [game.title, game]
    form = f"The tree has {game.size:,} nodes. This is its reduced strategic form."
    return [game.title, form, recall(game), game.strategic_form()]


def value_text(game: Game | Tree) -> str:
    """The value to the first player, such as -1/18."""
    if isinstance(game, Game):
        constant_sum(game, "value", instead="mhcalc solve")
        return number_text(value(game))
    if game.constant_sum is None:
        raise InputError(
            "the tree is not constant-sum, so it has no value. Use `mhcalc solve` instead."
        )
    return number_text(tree_value(game))


def solved(given: Game | Tree, as_json: bool) -> str:
    """All the equilibria."""
    game = strategic(given)
    try:
        found = equilibria(game)
    except LimitError as error:
        instead = " Here, use `mhcalc value` or `mhcalc explain`."
        raise LimitError(error.cause + instead * (game.constant_sum is not None)) from None
    if not as_json:
        return shown(*as_read(given), found)
    extreme = [
        {
            "row": _texts(one.row.probabilities),
            "column": _texts(one.column.probabilities),
            "payoffs": _texts(one.payoffs),
        }
        for one in found
    ]
    return _json(
        game,
        value=None if game.constant_sum is None else number_text(found[0].payoffs[0]),
        equilibria=extreme,
        subsets=found.subsets,
        components=found.components,
    )


def varied(family: Family, low: str, high: str, as_json: bool) -> str:
    """The solution for every value of the parameter in an interval."""
    from mhcalc.solve.parametric import minimax_over

    try:
        ends = exact(low), exact(high)
    except MhcalcError as error:
        raise error.at(Place("--vary")) from None
    pieces = minimax_over(
        family.matrix,
        family.symbol,
        *ends,
        rows=family.rows,
        columns=family.columns,
        players=family.players,
    )
    if not as_json:
        return shown(family.title, _family_table(family), pieces)
    listed = [
        dict(zip(("from", "to", "value"), _texts((one.low, one.high, one.value)), strict=True))
        | {"row": _texts(one.row.probabilities), "column": _texts(one.column.probabilities)}
        for one in pieces
    ]
    return _json(family, pieces=listed)


def _family_table(family: Family) -> object:
    from mhcalc.working.phrases import say
    from mhcalc.working.tables import grid

    caption = say("Payoffs to {}, paid by {}.", *family.players)
    corner = " \\ ".join(family.players)
    return grid(
        family.matrix, rows=family.rows, columns=family.columns, caption=caption, corner=corner
    )


class _Syntax(StrPrinter):  # type: ignore[misc]
    def _print_Symbol(self, symbol: sympy.Symbol) -> str:
        """The name, unless sympy would read it as something else, as it would E or lambda."""
        name: str = symbol.name
        taken = keyword.iskeyword(name) or hasattr(sympy, name) or hasattr(builtins, name)
        return f"Symbol('{name}')" if taken else name


def _texts(numbers: Iterable[sympy.Expr]) -> list[str]:
    return [number_text(n) if n.is_Rational else _Syntax().doprint(n) for n in numbers]


def _json(game: Game | Family, **results: object) -> str:
    """One object, with a line for each key and for each equilibrium or piece."""
    names = {"format": FORMAT, "players": game.players, "rows": game.rows, "columns": game.columns}
    lines = []
    for key, content in (names | results).items():
        if isinstance(content, list):
            items = ",\n".join(f"    {json.dumps(item)}" for item in content)
            lines.append(f'  "{key}": [\n{items}\n  ]')
        else:
            lines.append(f'  "{key}": {json.dumps(content)}')
    return "{\n" + ",\n".join(lines) + "\n}"
