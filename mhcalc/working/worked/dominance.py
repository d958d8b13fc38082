"""Dominated strategies, each with the comparison that condemns it."""

from collections.abc import Sequence
from dataclasses import replace

import sympy

from mhcalc.exact.relations import Relation
from mhcalc.model.game import Game
from mhcalc.model.mixed import Mixed
from mhcalc.solve import dominance
from mhcalc.solve.dominance import Elimination
from mhcalc.working.phrases import Phrase, counted, joined, say, series
from mhcalc.working.steps import Caution, Passage, Points, Step, passage
from mhcalc.working.tables import table
from mhcalc.working.worked.naming import Side, cell, size

#: The most comparisons that a witness lists.
_COMPARED = 12
_VERBS = {"strict": "strictly dominates", "weak": "weakly dominates", "very weak": "duplicates"}
_ADVERBS = {"strict": "strictly", "weak": "weakly", "very weak": "very weakly"}


def witnessed(step: dominance.Step, game: Game) -> Phrase:
    """A deletion from some part of a game, with the payoffs that justify it."""
    side, better = Side(game, step.player), step.dominator
    other, replies = side.other, step._left[1 - step.player]
    rival = (
        side.strategy(better) if isinstance(better, str) else say("the mix {}", side.mix(better))
    )
    removed = side.strategy(step.removed)
    # Once the opponent has lost a strategy, the comparison need not hold in the whole game.
    where = " in what is left" * (len(replies) < len(other.labels))
    first, second = (removed, rival) if step.kind == "very weak" else (rival, removed)
    claim = say("For {}, {} {} {}{}", side.name, first, _VERBS[step.kind], second, where)
    if step.kind == "very weak":
        return say("{}: whatever {} plays, the two do equally well.", claim, other.name)
    if len(replies) > _COMPARED:
        return say("{}.", claim)
    weights = better._played() if isinstance(better, Mixed) else {better: sympy.S.One}
    theirs = side.amounts(step.removed, replies)
    parts = ([p * amount for amount in side.amounts(s, replies)] for s, p in weights.items())
    ours = tuple(map(sum, zip(*parts, strict=True)))
    compare = "Compare what they pay out" if side.pays else "Compare what they earn"
    if len(replies) <= 3:
        pairs = zip(map(_compared, ours, theirs), map(other.strategy, replies), strict=True)
        return say("{}. {}: {}.", claim, compare, series(say("{} against {}", *p) for p in pairs))
    cases = other.strategies(replies) if replies != other.labels else f"the {other.noun}s"
    return say("{}. {} against {} in turn: {} and {}.", claim, compare, cases, ours, theirs)


def _compared(a: sympy.Rational, b: sympy.Rational) -> Relation:
    return Relation((a, b), ("=" if a == b else ">" if a > b else "<",))


def record(elimination: Elimination, most: int, whole: Game | None = None) -> Passage:
    """An elimination's first `most` steps, and what is left, in the terms of the `whole` game."""
    steps, left, game = elimination.steps, elimination.game, whole or elimination.original
    if not steps:
        return passage(say("No strategy is {} dominated.", _ADVERBS[elimination.kind]))
    points = Points(tuple(witnessed(step, game) for step in steps[:most]))
    more = (
        say("And so on, for {}.", counted(len(steps) - most, "more step")) if steps[most:] else None
    )
    if left.shape == (1, 1):
        last = cell(game, left.rows + left.columns)
        return passage(points, more, say("Only the cell {} is left.", last))
    shown = table(game, rows=left.rows, columns=left.columns, caption="What is left")
    return passage(points, more, replace(shown, most=min(shown.most, max(most, 12))))


def strict_step(strict: Elimination, alone: bool) -> Step:
    """Iterated strict dominance. It is `alone` if there is no weak dominance to come."""
    question = say("Remove strictly dominated strategies until none is left, giving your reasons.")
    title = "Dominated strategies" if alone else "Strictly dominated strategies"
    if not strict.steps:
        question = say("Is any strategy dominated?")
        text = "No strategy is dominated, by another or by a mix of others, so none can be dropped."
        return Step(title, question, passage(say(text)))
    why = (
        "A strategy is strictly dominated if another, or a mix of others, does better whatever the "
        "opponent plays. No equilibrium uses it, so it can be deleted"
    )
    again = ", and the search repeated in what is left." if strict.steps[1:] else "."
    return Step(title, question, passage(say(why + again), record(strict, len(strict.steps))))


def weak_step(game: Game, weak: Elimination, used: Sequence[Sequence[Mixed]], first: bool) -> Step:
    """Iterated weak dominance, and what it loses of `used`: each player's equilibrium strategies.

    It is `first` if strict dominance removed nothing.
    """
    why = "No strategy is strictly dominated. " * first
    if any(step.kind == "weak" for step in weak.steps):
        why += (
            "A strategy is weakly dominated if another, or a mix of others, never does worse and "
            "sometimes does better."
        )
    else:
        why += "Some strategies only repeat what the player can already get from others."
    question = say(
        "Remove weakly dominated {}strategies until none is left. Does that lose any equilibrium?",
        "and duplicate " * any(step.kind == "very weak" for step in weak.steps),
    )
    body = passage(say(why), record(weak, len(weak.steps), game), _cost(game, weak, used))
    return Step("Weakly dominated strategies", question, body)


def lost(weak: Elimination, used: Sequence[Sequence[Mixed]]) -> list[list[str]]:
    """For each player, the deleted strategies that some equilibrium plays."""
    played = [{label for mix in mixes for label in mix.support} for mixes in used]
    left = weak.game.rows, weak.game.columns
    return [
        [s for s in weak.original.strategies(side) if s in played[side] and s not in left[side]]
        for side in (0, 1)
    ]


def _cost(game: Game, weak: Elimination, used: Sequence[Sequence[Mixed]]) -> object:
    missing = [(Side(game, side), gone) for side, gone in enumerate(lost(weak, used)) if gone]
    if not missing:
        return say("Deletions of this kind can lose equilibria, but here they lose none.")
    which = joined(
        (say("those in which {} uses {}", s.name, s.strategies(gone, "or")) for s, gone in missing),
        ", and ",
    )
    deletions = "This deletion loses" if len(weak.steps) == 1 else "These deletions lose"
    if game.constant_sum is None:
        then = "To find them all, keep the strategies that are only weakly dominated."
    else:
        then = "The value is unchanged, and what is optimal in the smaller game is still optimal."
    return Caution(say("{} equilibria: {}. {}", deletions, which, then))


def summary_step(before: Game, after: Game) -> Step:
    """Strict dominance in a game too large to list it all."""
    gone = [
        counted(whole - left, noun)
        for whole, left, noun in zip(before.shape, after.shape, ("row", "column"), strict=True)
    ]
    text = say(
        "Deleting strategies that others strictly dominate, again and again, removes {} and {}, "
        "and leaves a game of size {} with the same equilibria.",
        *gone,
        size(after),
    )
    question = say("Remove strictly dominated strategies until none is left.")
    return Step("Dominated strategies", question, passage(text))
