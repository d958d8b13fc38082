"""A grid of values as an HTML table, and as aligned text."""

from markupsafe import Markup, escape
from rich.cells import cell_len

from mhcalc.render.forms import html, plain
from mhcalc.working.tables import Grid


def lines_of(grid: Grid) -> list[list[object]]:
    """The grid row by row, headings included."""
    body = [list(row) for row in grid.cells]
    if grid.rows:
        body = [[heading, *row] for heading, row in zip(grid.rows, body, strict=True)]
    head = [grid.corner, *grid.columns] if grid.rows else list(grid.columns)
    return [head, *body] if grid.columns else body


def _is_words(cell: object) -> bool:
    text = plain(cell)
    return sum(map(str.isalpha, text)) > 12 and " " in text


def wordy_columns(grid: Grid) -> list[bool]:
    """For each column of cells, whether it holds prose, which is set flush left and may wrap."""
    return [any(map(_is_words, column)) for column in zip(*grid.cells, strict=True)]


def table_element(grid: Grid, attributes: str, cells: list[str] | None = None) -> str:
    """A `<table>` in a wrapper that scrolls and takes focus. `cells` is each row's `<td>`s."""
    if cells is None:
        opening = ['<td class="mh-prose">' if wordy else "<td>" for wordy in wordy_columns(grid)]
        cells = [
            "".join(f"{tag}{html(cell)}</td>" for tag, cell in zip(opening, row, strict=True))
            for row in grid.cells
        ]
    parts = [f"<caption>{html(grid.caption)}</caption>"] if grid.caption != "" else []
    if grid.over != "":
        parts += ["<colgroup></colgroup>" * bool(grid.rows)]
        parts += [f'<colgroup span="{len(grid.columns)}"></colgroup>']
    parts += [_head(grid), "<tbody>"]
    headings = [f'<th scope="row">{html(row)}</th>' for row in grid.rows] or [""] * len(cells)
    parts += [f"<tr>{heading}{row}</tr>" for heading, row in zip(headings, cells, strict=True)]
    name = escape(plain(grid.caption) or "Table")
    return (
        f'<div class="mh-scroll" tabindex="0" role="group" aria-label="{name}">'
        f"<table {attributes}>{''.join(parts)}</tbody></table></div>"
    )


def _head(grid: Grid) -> str:
    if not grid.columns:
        return ""
    blank = '<td class="mh-corner"></td>' * bool(grid.rows)
    over, corner = "", blank
    if grid.over != "":
        span = f'scope="colgroup" colspan="{len(grid.columns)}"'
        over = f'<tr>{blank}<th class="mh-player" {span}>{html(grid.over)}</th></tr>'
    if grid.rows and grid.corner != "":
        corner = f'<th class="mh-corner" scope="col">{html(grid.corner)}</th>'
    headings = "".join(
        f'<th scope="col">{html(column)}</th>' if column != "" else "<td></td>"
        for column in grid.columns
    )
    return f"<thead>{over}<tr>{corner}{headings}</tr></thead>"


@html.register
def _(grid: Grid) -> Markup:
    return Markup(table_element(grid, 'class="mh-table mh-grid"'))


@plain.register
def _(grid: Grid) -> str:
    lines = [" | ".join(map(plain, line)) for line in lines_of(grid)]
    return "\n".join(filter(None, [plain(grid.caption), plain(grid.over), *lines]))


def aligned(grid: Grid, width: int) -> str:
    """The grid, without its caption, in aligned columns. Those past `width` continue below."""
    lines = [[plain(cell) for cell in line] for line in lines_of(grid)]
    left = [True] * bool(grid.rows) + wordy_columns(grid)
    columns = [
        _column(list(c), flush) for c, flush in zip(zip(*lines, strict=True), left, strict=True)
    ]
    stub, columns = columns[: bool(grid.rows)], columns[bool(grid.rows) :]
    indent = sum(cell_len(column[0]) + 2 for column in stub)
    parts = []
    for span in spans([cell_len(column[0]) + 2 for column in columns], width - indent + 2):
        rows = ["  ".join(row) for row in zip(*stub, *columns[span], strict=True)]
        if grid.columns:
            rows.insert(1, "-" * cell_len(rows[0]))
        if grid.over != "":
            rows.insert(0, " " * indent + plain(grid.over))
        parts.append("\n".join(row.rstrip() for row in rows))
    return "\n\n".join(parts)


def _column(texts: list[str], left: bool) -> list[str]:
    """Texts padded to one width. Marks hang to the right, so that digits stay in line."""
    if not left:
        hanging = [len(text) - len(text.rstrip("*†]")) for text in texts]
        most = max(hanging)
        texts = [text + " " * (most - n) for text, n in zip(texts, hanging, strict=True)]
    width = max(map(cell_len, texts))
    gaps = (" " * (width - cell_len(text)) for text in texts)
    return [text + gap if left else gap + text for text, gap in zip(texts, gaps, strict=True)]


def spans(widths: list[int], room: int) -> list[slice]:
    """Runs of columns, each as long as fits in the room, and of one column at least."""
    starts, used = [0], 0
    for n, width in enumerate(widths):
        if used and used + width > room:
            starts.append(n)
            used = 0
        used += width
    return [slice(*ends) for ends in zip(starts, [*starts[1:], len(widths)], strict=True)]
