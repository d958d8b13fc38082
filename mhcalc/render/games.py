"""A game as a table on a page."""

from markupsafe import Markup

from mhcalc.model.game import Game
from mhcalc.render.forms import html, plain, tex
from mhcalc.render.grids import table_element
from mhcalc.render.payoffs import Cell, laid_out
from mhcalc.working.tables import Table, table

#: The most strategies a side that a page shows. A larger game is abridged.
PAGE_MOST = 100


def game_html(shown: Table, most: int) -> Markup:
    """The table, with its LaTeX, and links that download the game."""
    grid = laid_out(shown, most)
    cells = ["".join(map(_cell_element, row)) for row in grid.cells]
    element = table_element(grid, 'class="mh-table mh-game"', cells)
    return Markup(f'<div class="mh-matrix">{element}</div>')


def _cell_element(cell: object) -> str:
    if not isinstance(cell, Cell):
        return f"<td>{html(cell)}</td>"
    kinds = {"mh-marked": cell.boxed, "mh-struck": cell.struck, "mh-bound": cell.bound}
    classes = " ".join(name for name, applies in kinds.items() if applies)
    return f'<td class="{classes}">{html(cell)}</td>' if classes else f"<td>{html(cell)}</td>"


@html.register
def _(shown: Table) -> Markup:
    return game_html(shown, PAGE_MOST)


@plain.register
def _(shown: Table) -> str:
    return plain(laid_out(shown, PAGE_MOST))


@html.register
def _(game: Game) -> Markup:
    return html(table(game))


@plain.register
def _(game: Game) -> str:
    return plain(table(game))


@tex.register
def _(game: Game) -> str:
    if game.constant_sum == 0:
        return tex(game.matrices[0])
    return tex(game.matrices)
