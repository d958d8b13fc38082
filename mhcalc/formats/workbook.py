"""The sheet of an Excel workbook that holds the game, as text cells."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

import openpyxl

from mhcalc.errors import InputError, LimitError, MhcalcError, Place, excerpt, suggestion
from mhcalc.exact.expressions import parse_expression
from mhcalc.exact.numbers import exact, number_text
from mhcalc.formats.choices import offer
from mhcalc.formats.grid import Grid, letters, rows_of
from mhcalc.formats.limits import MAX_UNPACKED_BYTES, too_many_cells
from mhcalc.formats.margins import is_payoff

_LAST_ROW = 2**20
_ARITHMETIC = re.compile(r"=[-+*/(). 0-9]{1,200}")
_MONTH_NAMES = "JanFebMarAprMayJunJulAugSepOctNovDec"


def sheet_of(data: bytes, wanted: str | int | None) -> Grid:
    """The sheet that is wanted, or else the only visible one that holds a table of payoffs."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return _Workbook(data).choose(wanted)
    except MhcalcError:
        raise
    except Exception as error:  # openpyxl lets any kind of error out of a damaged file.
        cause = f"this workbook is damaged ({excerpt(error, 80)}). Save it again as .xlsx or .csv."
        raise InputError(cause) from None


class _Workbook:
    def __init__(self, data: bytes) -> None:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile never unpacks more than the size that a part declares.
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise LimitError(
                    f"this workbook unpacks to more than the limit of "
                    f"{MAX_UNPACKED_BYTES // 10**6} MB."
                )
            if "xl/workbook.xml" not in archive.namelist():
                raise InputError("this is not an Excel workbook. Save the game as .xlsx or .csv.")
            # Programs that cannot calculate store 0 for each formula, and set this flag.
            self.uncalculated = b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml")
        self.data = data
        self.book = self.load(results=False)

    def load(self, results: bool) -> Any:
        return openpyxl.load_workbook(
            io.BytesIO(self.data), read_only=True, data_only=results, keep_links=False
        )

    def choose(self, wanted: str | int | None) -> Grid:
        sheets = self.book.worksheets
        if wanted is not None:
            return self.grid(_named([sheet.title for sheet in sheets], wanted))
        names = [sheet.title for sheet in sheets if sheet.sheet_state == "visible"]
        if len(names) == 1:
            return self.grid(names[0])
        likeness = {name: _likeness(self.book[name]) for name in names}
        best = [name for name in names if likeness[name] == max(likeness.values())]
        if not best or not likeness[best[0]]:
            raise InputError("no sheet of this workbook holds payoffs.")
        if len(best) > 1:
            meanings = {name: f"for sheet {names.index(name) + 1}" for name in best[:2]}
            listed = ", ".join(map(excerpt, best[:12]))
            raise InputError(f"several sheets hold tables: {listed}. " + offer("sheet", meanings))
        return self.grid(best[0])

    def grid(self, name: str) -> Grid:
        formulas: list[tuple[int, int]] = []
        rows = list(rows_of(_lines(self.book[name], formulas)))
        if formulas:
            results = self.results(name, formulas)
            for row in rows:
                row.cells[:] = [results.get((row.line, j), c) for j, c in enumerate(row.cells)]
            texts = {row.line: row.cells for row in rows}
            rows = list(rows_of((n, texts.get(n, [])) for n in range(1, rows[-1].line + 1)))
        return Grid(rows, sheet=name)

    def results(self, name: str, formulas: list[tuple[int, int]]) -> dict[tuple[int, int], str]:
        """What the spreadsheet last worked out for each formula, to the 15 digits it shows."""
        wanted, results = set(formulas), {}
        for line, cells in _cells(self.load(results=True)[name]):
            for column, cell in enumerate(cells):
                if (line, column) in wanted and (cell.value is not None or cell.data_type == "str"):
                    results[line, column] = _text(cell, ".15g")
        stale = self.uncalculated and set(results.values()) == {"0"}
        for line, column in formulas:
            if stale or (line, column) not in results:
                raise InputError(
                    "this formula has no saved result. Open the workbook in a spreadsheet "
                    "program and save it again.",
                    Place(part=f"sheet {name!r}, cell {letters(column)}{line}"),
                )
        return results


def _named(names: list[str], wanted: str | int) -> str:
    """A sheet by its name or, failing that, by its number from 1."""
    known = {str(n): name for n, name in enumerate(names, 1)}
    known |= {name.casefold(): name for name in names}
    if str(wanted).casefold() not in known:
        hint = suggestion(str(wanted), names) or f" There are {', '.join(map(excerpt, names))}."
        raise InputError(f"there is no sheet {excerpt(wanted)}.{hint}")
    return known[str(wanted).casefold()]


def _likeness(sheet: Any) -> int:
    """2 for a sheet that starts with a block of payoffs, 1 if it has any at all, or else 0."""
    counts: list[int] = []
    for _, cells in _lines(sheet, []):
        if any(cells):
            counts.append(sum(is_payoff(cell) or cell.startswith("=") for cell in cells[:100]))
        if len(counts) > 100:
            break
    return 2 if sum(count > 1 for count in counts) > 1 else int(any(counts))


def _cells(sheet: Any) -> Iterator[tuple[int, Any]]:
    # The size that a sheet declares is often wrong, and may be enormous.
    sheet.reset_dimensions()
    for line, cells in enumerate(sheet.iter_rows(), 1):
        if line > _LAST_ROW:
            raise too_many_cells()
        yield line, cells


def _lines(sheet: Any, formulas: list[tuple[int, int]]) -> Iterator[tuple[int, list[str]]]:
    """Each row's texts. The places of formulas that we cannot work out are added to `formulas`."""
    for line, cells in _cells(sheet):
        texts = [str(cell.value) if type(cell.value) is int else _text(cell) for cell in cells]
        for column, cell in enumerate(cells):
            if cell.data_type == "f":
                texts[column] = _worked_out(cell.value) or "="
                formulas += [(line, column)] * (texts[column] == "=")
        yield line, texts


def _worked_out(formula: object) -> str | None:
    """The exact result of plain arithmetic such as =1/3, which a spreadsheet would round."""
    if not isinstance(formula, str) or not _ARITHMETIC.fullmatch(formula) or "**" in formula:
        return None
    try:
        return number_text(parse_expression(formula[1:]))
    except InputError:
        return None


def _text(cell: Any, precision: str = "") -> str:
    value = cell.value
    if isinstance(value, float):
        if "?/" in cell.number_format and (fraction := _fraction(value)):
            return fraction
        text = format(value, precision).removesuffix(".0")
        # The extra 0 keeps a true 1.234 from being taken for thousands, as typed text might be.
        return text + "0" if re.fullmatch(r"-?[1-9][0-9]{0,2}\.[0-9]{3}", text) else text
    if isinstance(value, datetime.date):
        if "d" not in cell.number_format.lower():
            return f"{_MONTH_NAMES[3 * value.month - 3 :][:3]}-{value.year % 100:02}"
        return f"{value.year:04}-{value.month:02}-{value.day:02}"
    return "" if value is None else str(value).replace("_x000D_", "")


def _fraction(value: float) -> str | None:
    """The fraction that was typed into a cell formatted as one, if it has a small denominator."""
    near = exact(value).limit_denominator(10_000)
    return number_text(near) if f"{near.p / near.q:.15g}" == f"{value:.15g}" else None
