"""The worked solution: which steps a game needs, and in what order."""

import math
from dataclasses import replace

from mhcalc.model.game import Game
from mhcalc.model.tree import Tree
from mhcalc.solve.dominance import Elimination, eliminate_dominated, undominated
from mhcalc.solve.equilibria import equilibria
from mhcalc.solve.games import strategic
from mhcalc.solve.memory import remembered
from mhcalc.solve.minimax import minimax
from mhcalc.solve.optimal import optimal_strategies
from mhcalc.solve.pure import pure_equilibria
from mhcalc.solve.sequence_form import minimax_tree
from mhcalc.working.blocks import Block
from mhcalc.working.figures import fitting, game_tree
from mhcalc.working.phrases import say
from mhcalc.working.steps import Passage, Questions, Step, Worked, illustrated, passage
from mhcalc.working.tables import table
from mhcalc.working.worked import dominance, opening, solutions, trees
from mhcalc.working.worked.mixing import Pair, is_symmetric, mixing_steps
from mhcalc.working.worked.opening import FULL

#: The most equilibria, corners or probabilities that a table lists.
_LISTED = 16
#: A summary finds the whole solution set only if there are no more bases than in a 14×14 game.
_BASES = math.comb(28, 14)
#: The most nodes of a tree that is drawn.
_DRAWN = 60


@remembered
def explain(game: Game | Tree, *, questions: bool = False) -> Worked | Questions:
    """A worked solution of a game or a tree, or with `questions`, the matching question sheet.

    It marks the best responses, looks for saddle points or pure equilibria, removes dominated
    strategies, solves the indifference equations, checks the answer against every pure reply, and
    describes the whole solution set. Steps that the game does not need are left out, and a game
    with more than 12 strategies on a side gets a summary.

    A page or a notebook displays the result, and `print` gives it as text.

    >>> [step.title for step in explain(Game.zero_sum([[4, 2], [1, 0]])).steps]
    ['Best responses', 'Saddle points', 'Dominated strategies', 'The whole solution']
    """
    if isinstance(game, Tree):
        worked = _tree(game)
        stated = worked.setting
    else:
        game = strategic(game)
        worked = Worked(game.title, _setting(game), _steps(game))
        stated = passage(opening.setting(game), table(game))
    return Questions(worked, stated) if questions else worked


def _tree(tree: Tree) -> Worked:
    setting = trees.tree_setting(tree, game_tree(tree) if tree.size <= _DRAWN else None)
    in_sequences = tree.perfect_recall and tree.constant_sum is not None
    if in_sequences and max(tree.strategic_shape) > FULL:
        return Worked(tree.title, setting, tuple(trees.sequence_steps(tree, minimax_tree(tree))))
    game = tree.strategic_form()
    return Worked(tree.title, setting, (trees.plans_step(tree, _setting(game)), *_steps(game)))


def _setting(game: Game) -> Passage:
    return passage(
        opening.setting(game), opening.abridged(game) if max(game.shape) > FULL else None
    )


def _steps(game: Game) -> tuple[Step, ...]:
    pure = (opening.pure_step if game.constant_sum is None else opening.saddle_step)(game)
    if max(game.shape) > FULL:
        return _summary(game, pure)
    return opening.best_responses_step(game), pure, *_in_full(game)


def _in_full(game: Game) -> list[Step]:
    strict = eliminate_dominated(game, "strict", mixed=True)
    weak = _weakly(strict.game, duplicates=game.constant_sum is not None)
    pairs: list[Pair] = []
    if game.constant_sum is None:
        found = equilibria(game)
        used = [[e.row for e in found], [e.column for e in found]]
        within = strict.game if any(dominance.lost(weak, used)) else weak.game
        pairs = [(e.row, e.column) for e in found if e.row.support[1:] or e.column.support[1:]]
    else:
        used, within = [list(optimal_strategies(game, side)) for side in (0, 1)], weak.game
        if not pure_equilibria(game):
            pairs = [_optimal_pair(within)]
    steps = []
    if strict.steps or (pairs and not weak.steps):
        steps.append(dominance.strict_step(strict, alone=not weak.steps))
    if weak.steps:
        steps.append(dominance.weak_step(game, weak, used, first=not strict.steps))
    if pairs:
        steps += mixing_steps(game, within, pairs, fitting(within))
    whole = _all_equilibria if game.constant_sum is None else _all_optimal
    several = max(map(len, used)) > 1
    return [*steps, whole(game, fitting(game) if several and not pairs else None)]


def _weakly(game: Game, duplicates: bool) -> Elimination:
    """Weak elimination. Twins go too if `duplicates`: only then do they pay both players alike."""
    done = eliminate_dominated(game, "weak", mixed=True)
    if duplicates and (twins := eliminate_dominated(done.game, "very weak")).steps:
        rest = _weakly(twins.game, duplicates)
        return replace(done, game=rest.game, steps=done.steps + twins.steps + rest.steps)
    return done


def _optimal_pair(game: Game) -> Pair:
    """One optimal pair, in which a symmetric game's players mix alike."""
    found = minimax(game)
    if is_symmetric(game):
        return found.row, game._mix(1, found.row.probabilities)
    return found.row, found.column


def _all_equilibria(game: Game, figure: Block | None) -> Step:
    body = passage(solutions.solution_set(equilibria(game), _LISTED), illustrated(figure))
    question = say("Describe all the equilibria. How many are there?")
    return Step("The whole solution", question, body)


def _all_optimal(game: Game, figure: Block | None) -> Step:
    best = [optimal_strategies(game, side) for side in (0, 1)]
    several = not all(strategies.unique for strategies in best)
    body = passage(
        solutions.value_sentence(game, best[0].value),
        *(solutions.optimal_set(strategies, _LISTED) for strategies in best),
        say("The equilibria are exactly the pairs of optimal strategies.") if several else None,
        illustrated(figure),
    )
    question = say("State the value, and describe all of each player’s optimal strategies.")
    return Step("The whole solution", question, body)


def _summary(game: Game, pure: Step) -> tuple[Step, ...]:
    steps = [pure]
    rows, columns = undominated(game)
    left = game.restrict([game.rows[i] for i in rows], [game.columns[j] for j in columns])
    if left.shape != game.shape:
        steps.append(dominance.summary_step(game, left))
    if math.comb(sum(left.shape), len(rows)) <= _BASES and max(left.shape) <= 200:
        return *steps, (_all_equilibria if game.constant_sum is None else _all_optimal)(left, None)
    if game.constant_sum is None:
        text = say(
            "Finding every equilibrium takes time that grows exponentially with the size of the "
            "game, so it is not attempted here. The command mhcalc solve, or equilibria in "
            "Python, takes larger games."
        )
        question = say("Why is it hard to list every equilibrium of a game of this size?")
        return *steps, Step("Mixed equilibria", question, passage(text))
    checked = say(
        "Both mixes have been checked exactly against every pure reply. There may be other optimal "
        "mixes."
    )
    question = say("Find the value of the game, and an optimal strategy for each player.")
    body = passage(solutions.optimal_pair(minimax(game), _LISTED), checked)
    return *steps, Step("The solution", question, body)
