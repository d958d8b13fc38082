"""Solutions in words and tables. A set is described as a set, never by its corners alone."""

from collections.abc import Sequence

import sympy

from mhcalc.model.game import Game
from mhcalc.model.mixed import Mixed
from mhcalc.solve.minimax import Minimax
from mhcalc.solve.optimal import OptimalStrategies
from mhcalc.solve.solutions import Equilibria, NashSubset
from mhcalc.working.phrases import Phrase, counted, joined, say, series, spelt
from mhcalc.working.rounding import rounded
from mhcalc.working.steps import Passage, Points, passage
from mhcalc.working.tables import Grid
from mhcalc.working.worked.naming import Side, sides

#: The most strategies for which a mix is given as a vector, and the most that a sentence names.
_SHORT = 8
#: In a summary, a fraction with a larger denominator than this is rounded.
_READABLE = 10**15
#: A value with a larger denominator than this is not written out.
_WRITABLE = 10**200


def value_sentence(game: Game, value: sympy.Rational) -> Phrase:
    """The value, and to whom. A long fraction is also given roughly, and a vast one only so."""
    text = "The value of the game to {name} is {value}."
    if value.q > _WRITABLE:
        text = "The value of the game to {name} is {about}; the exact fraction is too long to give."
    elif value.q > _READABLE:
        text = "The value of the game to {name} is {value}, or {about}."
    return say(text, name=game.players[0], value=value, about=_readable(value))


def optimal_pair(solution: Minimax, most: int) -> Passage:
    """The value and one optimal pair, with at most `most` strategies of each mix."""
    players = sides(solution.game)
    mixes = solution.row, solution.column
    value = value_sentence(solution.game, solution.value)
    if all(len(mix.support) <= _SHORT for mix in mixes):
        plays = (side.plays(mix) for side, mix in zip(players, mixes, strict=True))
        return passage(say("{} In one optimal pair, {}, while {}.", value, *plays))
    tables = (_long_mix(side, mix, most) for side, mix in zip(players, mixes, strict=True))
    return passage(say("{} Here is one optimal pair.", value), *tables)


def _readable(number: sympy.Rational) -> object:
    """The number itself, or if it is too long to read, a rounding that says so."""
    return number if number.q <= _READABLE else say("about {}", rounded(number, 6))


def _long_mix(side: Side, mix: Mixed, most: int) -> Grid:
    played = list(mix._played().items())
    caption = say("{}’s mix uses {}.", side.name, counted(len(played), side.noun))
    if len(played) > most:
        played = sorted(played, key=lambda pair: -pair[1])[:most]
        caption = say("{} These are the {} most likely.", caption, most)
    cells = tuple((_readable(chance),) for _, chance in played)
    return Grid(cells, tuple(s for s, _ in played), ("Probability",), caption, side.noun.title())


def optimal_set(best: OptimalStrategies, most: int) -> Passage:
    """All of one player's optimal strategies, with at most `most` corners."""
    side, corners = Side(best.game, best.player), best.vertices
    if best.unique:
        verb = "put" if corners[0].support[1:] else "play"
        only = side.mix(corners[0])
        return passage(say("{} has just one optimal strategy: {} {}.", side.name, verb, only))
    opening = say("{} has infinitely many optimal strategies", side.name)
    if all(len(mix.support) == 1 for mix in corners):
        pure = side.strategies(mix.support[0] for mix in corners)
        return passage(say("{}: {}, and every mix of them.", opening, pure))
    if segment := _segment(side, corners):
        return passage(say("{}: play {}.", opening, segment))
    count = counted(len(corners), "corner")
    text = say("{}: the {} below, and every weighted average of them.", opening, count)
    if corners[most:]:
        text = say("{}: every weighted average of {}, of which here are {}.", opening, count, most)
    used = _used(side, corners[:most])
    cells = tuple(tuple(mix[label] for label in used) for mix in corners[:most])
    unused = " These use no other strategy." * (len(used) < len(side.labels))
    caption = say("The corners of {}’s optimal set, as probabilities.{}", side.name, unused)
    numbers = tuple(range(1, len(cells) + 1))
    return passage(text, Grid(cells, numbers, tuple(used), caption, "Corner", side.name))


def solution_set(found: Equilibria, most: int) -> Passage:
    """All the equilibria, with at most `most` of the extreme ones and of the sets between them."""
    players = sides(found.game)
    if len(found) == 1:
        [only] = found
        join = ", while " if only.row.support[1:] or only.column.support[1:] else " and "
        plays = joined(map(Side.plays, players, (only.row, only.column)), join)
        gets = series(
            say("{} gets {}", *pair) for pair in zip(found.game.players, only.payoffs, strict=True)
        )
        return passage(say("There is exactly one equilibrium: {}. {}.", plays, gets))
    pure = sum(len(e.row.support) == len(e.column.support) == 1 for e in found)
    count = counted(len(found), "equilibrium", "equilibria")
    if found.finite:
        kinds = "all pure" if pure == len(found) else "all mixed"
        if 0 < pure < len(found):
            kinds = f"{spelt(pure)} pure and {spelt(len(found) - pure)} mixed"
        return passage(say("There are exactly {}, {}.", count, kinds), _listed(found, most))
    opening = say(
        "There are infinitely many equilibria. The table gives the {}, and the rest lie between "
        "them.",
        counted(len(found), "extreme one"),
    )
    return passage(opening, _listed(found, most), _continua(found, most))


def _listed(found: Equilibria, most: int) -> Grid:
    players = sides(found.game)
    vectors = [side.numbered and len(side.labels) <= _SHORT for side in players]

    def shown(side: Side, mix: Mixed) -> object:
        return mix.probabilities if vectors[side.index] else side.mix(mix)

    cells = tuple(
        (shown(players[0], e.row), shown(players[1], e.column), joined(e.payoffs, ", "))
        for e in found[:most]
    )
    kind = "equilibria" if found.finite else "extreme equilibria"
    sentences: list[object] = [f"The first {most} {kind}." if found[most:] else f"The {kind}."]
    if orders := [side.strategies(side.labels) for side in players if vectors[side.index]]:
        sentences.append(say("Probabilities are of {}.", joined(orders, ", and of ")))
    sentences.append(say("Payoffs to {}, then to {}.", *found.game.players))
    columns = (*found.game.players, "Payoffs")
    return Grid(cells, tuple(range(1, len(cells) + 1)), columns, joined(sentences), "No.")


def _continua(found: Equilibria, most: int) -> Passage:
    if len(found) > 50 * most:
        # Grouping so many can take far longer than finding them did.
        return passage(say("They form {}.", counted(len(found.components), "connected set")))
    wide = [subset for subset in found.sets if len(subset.positions) > 1]
    points = [_subset(subset, found) for subset in wide[:most]]
    if wide[most:]:
        points.append(say("There are {} more such sets.", len(wide) - most))
    if alone := [subset.positions[0] for subset in found.sets if len(subset.positions) == 1]:
        verb = "stand" if alone[1:] else "stands"
        points.append(say("{} {} alone.", _numbers(alone, "Number"), verb))
    pieces = len(found.components)
    shape = "one connected set" if pieces == 1 else counted(pieces, "separate component")
    return passage(
        say("In full:"),
        Points(tuple(points)),
        say("There are no others. Together they form {}.", shape),
    )


def _subset(subset: NashSubset, found: Equilibria) -> Phrase:
    first, second = sides(found.game)
    return say(
        "{}: {}, while {}.",
        _numbers(subset.positions, "Between number"),
        _blend(first, subset.rows),
        _blend(second, subset.columns),
    )


def _blend(side: Side, mixes: Sequence[Mixed]) -> Phrase:
    if len(mixes) == 1:
        return side.plays(mixes[0])
    if all(len(mix.support) == 1 for mix in mixes):
        pure = side.strategies(mix.support[0] for mix in mixes)
        return say("{} plays any mix of {}", side.name, pure)
    between = say("any weighted average of the {} shown there", counted(len(mixes), "mix", "mixes"))
    return say("{} plays {}", side.name, _segment(side, mixes) or between)


def _segment(side: Side, mixes: Sequence[Mixed]) -> Phrase | None:
    """The mixes between these as a range of probabilities, if they use just two strategies."""
    used = _used(side, mixes)
    if len(used) != 2:
        return None
    chances = sorted(mix[used[0]] for mix in mixes)
    one, another = map(side.strategy, used)
    text = "{} with any probability from {} to {}, and otherwise {}"
    return say(text, one, chances[0], chances[-1], another)


def _used(side: Side, mixes: Sequence[Mixed]) -> list[str]:
    played = {label for mix in mixes for label in mix.support}
    return [label for label in side.labels if label in played]


def subset_alone(subset: NashSubset) -> Phrase:
    """A maximal Nash subset, without its game."""

    def blend(mixes: Sequence[Mixed]) -> object:
        bracketed = series(say("({})", mix) for mix in mixes)
        return say("any weighted average of {}", bracketed) if mixes[1:] else mixes[0]

    return say("{}, against {}", blend(subset.rows), blend(subset.columns))


def _numbers(positions: Sequence[int], word: str) -> Phrase:
    shown: list[object] = [n + 1 for n in positions[: 2 * _SHORT]]
    if more := positions[2 * _SHORT :]:
        shown.append(f"{len(more):,} more")
    return say("{}{} {}", word, "s" * (len(positions) > 1), series(shown))
