"""The value of a game against its parameter, over a stack of the optimal probabilities."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, groupby, pairwise

import flint
import sympy

from mhcalc.exact.numbers import rational
from mhcalc.model.mixed import Mixed
from mhcalc.render.figures.axes import Axes, Tick
from mhcalc.render.figures.curves import Exact, Sample, function, nearly, steps, trace
from mhcalc.render.figures.frame import Entry, Picture, area_entry, draw, facts, long_names
from mhcalc.render.figures.ink import FAINT, FIRST, GUIDE, SERIES, Pen, series
from mhcalc.render.figures.lettering import (
    briefly,
    listing,
    share,
    subscripted,
    tags,
    width,
)
from mhcalc.render.figures.shapes import SIZE, SMALL, Area, Box, Line, Mark, Point, Text
from mhcalc.render.figures.sheet import Sheet
from mhcalc.render.forms import plain
from mhcalc.solve.parametric import Piece, Pieces
from mhcalc.working.figures.values import ValuePlot

_WIDTH = 300
_TINT = 0.3
# Past these, breakpoints are numbered on the axis, and formulas are left to the words.
_MAX_TICK, _MAX_FORMULA, _MAX_FORMULAS = 75, 150, 5


@draw.register
def _draw(figure: ValuePlot) -> Picture:
    pieces = figure.pieces
    sheet = Sheet(-10, _WIDTH + 15)
    upper = Axes(sheet, Box(0, 0, _WIDTH, 200 if figure.player is None else 150))
    lower = upper if figure.player is None else Axes(sheet, Box(0, 200, _WIDTH, 350))
    ends = [nearly(end) for end in (pieces.low, *pieces.breakpoints, pieces.high)]
    shares = [share(end, ends[0], ends[-1]) for end in ends]
    curves = _value(upper, pieces, ends)
    key = [] if figure.player is None else _stack(lower, pieces, figure.player, ends)
    for axes in dict.fromkeys([upper, lower]):
        sheet.add(*(Line([axes.at(x, 0), axes.at(x, 1)], GUIDE) for x in shares[1:-1]))
    for piece, curve in zip(pieces, curves, strict=True):
        formula = plain(piece.value)
        fits = width(formula, SMALL) < _MAX_FORMULA and len(pieces) <= _MAX_FORMULAS
        if fits and piece.value.free_symbols:
            centre = (curve[0][0] + curve[-1][0]) / 2
            point = min(curve, key=lambda point: abs(point[0] - centre))
            angle = 60 if curve[0][1] < curve[-1][1] else 120
            sheet.label(formula, point, angle + 180 * (point[1] < 40), 9, SMALL)
    names = [_tick(pieces, n) for n in range(1, len(pieces))]
    ticks = [Tick(x, name, True) for x, name in zip(shares[1:-1], names, strict=True)]
    lower.along(
        [*ticks, Tick(0, briefly(pieces.low)), Tick(1, briefly(pieces.high))], plain(pieces.symbol)
    )
    for name, point in zip(names, pieces.breakpoints, strict=True):
        if name != plain(point):
            key.append(Entry((), f"{name} is {_breakpoint(point, pieces.symbol)}"))
    return Picture(sheet, key)


def _value(axes: Axes, pieces: Pieces, ends: Sequence[Exact]) -> list[list[Point]]:
    """Plot the value, and give each piece's curve."""
    spans = [
        (function(p.value, pieces.symbol), *span)
        for p, span in zip(pieces, pairwise(ends), strict=True)
    ]
    seen = [value(k) for value, start, end in spans for k in steps(start, end)]
    low, high = min(seen), max(seen)

    def height(value: Exact) -> float:
        return 0.1 + 0.84 * share(value, low, high)

    def at(value: Callable[[Exact], Exact], k: Exact) -> Sample:
        return share(k, ends[0], ends[-1]), height(value(k))

    curves = [[axes.at(*s) for s in trace(partial(at, value), *span)] for value, *span in spans]
    sheet = axes.sheet
    axes.draw(f"Value to {pieces.players[0]}")
    levels = [sympy.S.Zero] * (low <= 0 <= high)
    if low < 0 < high:
        sheet.add(Line([axes.at(0, height(0)), axes.at(1, height(0))], FAINT))
    for piece, (value, *_) in zip(pieces, spans, strict=True):
        known = (value(nearly(end)) for end in (piece.low, piece.high) if end.is_Rational)
        levels += [rational(int(level.p), int(level.q)) for level in known]
        levels += [piece.value] * piece.value.is_Rational
    sheet.add(*(Line(curve, Pen(FIRST, 2.6)) for curve in curves))
    sheet.add(*(Mark(curve[0], "ring", 3.6, FIRST) for curve in curves[1:]))
    if len(set(levels)) < 2:  # The ends alone give the axis no scale.
        levels += [rational(int(level.p), int(level.q)) for level in (low, high)]
    axes.up(Tick(height(nearly(level)), briefly(level)) for level in levels)
    return curves


def _stack(axes: Axes, pieces: Pieces, side: int, ends: Sequence[Exact]) -> list[Entry]:
    """Plot a band for each strategy that is ever played, the first on top, and give their key."""
    mixes = [_mix(piece, side) for piece in pieces]
    labels = [label for label in mixes[0] if any(label in mix.support for mix in mixes)]

    def at(chances: Sequence[Callable[[Exact], Exact]], k: Exact) -> Sample:
        tops = accumulate((chance(k) for chance in chances), initial=flint.fmpq(0))
        return share(k, ends[0], ends[-1]), *(1 - share(top, 0, 1) for top in tops)

    samples = [
        sample
        for mix, span in zip(mixes, pairwise(ends), strict=True)
        for chances in [[function(mix[label], pieces.symbol) for label in labels]]
        for sample in trace(partial(at, chances), *span)
    ]
    borders = [[axes.at(s[0], s[n]) for s in samples] for n in range(1, len(labels) + 2)]
    bands = list(pairwise(borders))
    sheet = axes.sheet
    sheet.add(
        *(Area(top + bottom[::-1], series(n), _TINT) for n, (top, bottom) in enumerate(bands))
    )
    sheet.add(*(Line(border, Pen(opacity=0.7)) for border in borders[1:-1]))
    axes.draw(f"Probabilities for {pieces.players[side]}", rise=15)
    axes.up([Tick(0, "0"), Tick(0.5, "1/2"), Tick(1, "1")])
    short = tags(labels, 90, SIZE)
    key = []
    for n, (tag, band) in enumerate(zip(short, bands, strict=True)):
        _name_band(sheet, tag, *band)
        key.append(area_entry(series(n), _TINT, labels[n]))
    return key * (len(labels) <= len(SERIES)) + long_names(short, labels)


def _name_band(sheet: Sheet, tag: str, top: Sequence[Point], bottom: Sequence[Point]) -> None:
    """Write a band's name once in each separate stretch of it, where that is deepest."""
    cuts = [(x, above, below) for (x, above), (_, below) in zip(top, bottom, strict=True)]
    for present, run in groupby(cuts, key=lambda cut: cut[2] - cut[1] > 0.05):
        if not present:
            continue
        stretch = list(run)
        centre = (stretch[0][0] + stretch[-1][0]) / 2
        stretch.sort(key=lambda cut: cut[1] - cut[2] + abs(cut[0] - centre) / 3)
        texts = [Text(tag, (x, (above + below) / 2), bold=True) for x, above, below in stretch]
        inside = (t for t in texts if t.box.left > 0 and t.box.right < _WIDTH)
        if not any(not sheet.crossings(text.box) and sheet.offer(text) for text in inside):
            sheet.pin(tag, texts[0].at, 0, Box(0, 200, _WIDTH, 350).corners)


def _mix(piece: Piece, side: int) -> Mixed:
    return (piece.row, piece.column)[side]


def _tick(pieces: Pieces, n: int) -> str:
    """The nth breakpoint itself if it is short, and otherwise a name for it."""
    point = pieces[n].low
    fits = not point.has(sympy.CRootOf) and width(plain(point), SMALL) < _MAX_TICK
    return plain(point) if fits and len(pieces) <= 9 else subscripted(plain(pieces.symbol), n)


def _breakpoint(point: sympy.Expr, symbol: sympy.Symbol) -> str:
    """A breakpoint exactly, with a rounding if it is not rational."""
    if point.is_Rational:
        return plain(point)
    about = f"about {float(point.evalf(8)):.5g}".replace("-", "−")
    if not point.has(sympy.CRootOf):
        return f"{plain(point)}, {about}"
    return f"the root of {plain(sympy.minimal_polynomial(point, symbol))} that is {about}"


@facts.register
def _facts(figure: ValuePlot) -> list[str]:
    pieces, side = figure.pieces, figure.player
    k = plain(pieces.symbol)
    sentences, ends = [], [plain(pieces.low)]
    for n, point in enumerate(pieces.breakpoints, 1):
        ends.append(subscripted(k, n) if point.has(sympy.CRootOf) else plain(point))
        if point.has(sympy.CRootOf):
            sentences.append(f"{ends[-1]} is {_breakpoint(point, pieces.symbol)}.")
    for piece, (low, high) in zip(pieces, pairwise([*ends, plain(pieces.high)]), strict=True):
        words = (
            f"For {low} ≤ {k} ≤ {high}, the value to {pieces.players[0]} is {plain(piece.value)}."
        )
        if side is not None:
            mix = _mix(piece, side)
            played = listing(
                f"{label} with probability {plain(mix[label])}" for label in mix.support
            )
            words += f" It is optimal for {pieces.players[side]} to play {played}."
        sentences.append(words)
    return sentences
