"""What a worked solution says of a game tree."""

from mhcalc.model.tree import Node, Tree, count_text
from mhcalc.solve.sequence_form import TreeMinimax
from mhcalc.working.blocks import Block
from mhcalc.working.phrases import Label, Phrase, counted, joined, say
from mhcalc.working.steps import Passage, Step, illustrated, passage
from mhcalc.working.tables import Grid

#: The most information sets of one player that a summary lists.
_LISTED = 20
#: The most nodes of a tree whose plays are listed.
_OUTLINED = 100


def tree_setting(tree: Tree, figure: Block | None) -> Passage:
    """The size of the tree, and whether its players remember all that they knew."""
    sets = (counted(len(tree.information_sets(side)), "information set") for side in (0, 1))
    text = say(
        "This game is a tree of {}. {} has {} and {} has {}: places to move that the player can "
        "tell apart.",
        counted(tree.size, "node"),
        *(item for pair in zip(tree.players, sets, strict=True) for item in pair),
    )
    forgets = say(
        "The tree does not have perfect recall: somewhere a player forgets what that player once "
        "knew or did. So it is solved in its strategic form, where a player mixes whole plans and "
        "does not choose afresh at each move."
    )
    return passage(
        text, illustrated(figure, _outline(tree)), None if tree.perfect_recall else forgets
    )


def _outline(tree: Tree) -> Grid | None:
    """Every way that the game can go, which states it without a figure."""
    if tree.size > _OUTLINED:
        return None
    paths: list[tuple[Phrase, ...]] = []
    cells = []
    for node in tree.nodes:
        if node.parent is None:
            paths.append(())
        else:
            paths.append((*paths[node.parent], _move(tree, tree.nodes[node.parent], node)))
        if node.payoffs is not None:
            cells.append((joined(paths[-1], "; "), joined(node.payoffs, ", ")))
    caption = say(
        "Every play of the game. Each move is made at an information set, which is all that the "
        "player then knows. Payoffs to {}, then to {}.",
        *tree.players,
    )
    return Grid(tuple(cells), (), ("Moves", "Payoffs"), caption)


def _move(tree: Tree, parent: Node, node: Node) -> Phrase:
    place, action = parent.information_set, Label(str(node.action))
    if place is None or place.player is None:
        return say("chance: {}, with probability {}", action, node.probability)
    return say("{} at {}: {}", tree.players[place.player], place.label, action)


def plans_step(tree: Tree, then: Passage) -> Step:
    """From the tree to its reduced strategic form, which `then` goes on to describe."""
    text = say(
        "A plan names an action at each information set that the player’s own earlier actions "
        "leave open. {}. Playing each pair of plans through the tree, and averaging over any "
        "chance moves, gives a table: the reduced strategic form.",
        _plans(tree),
    )
    question = say("List each player’s plans, and write down the reduced strategic form.")
    return Step("From the tree to a table", question, passage(text, then))


def sequence_steps(tree: Tree, solution: TreeMinimax) -> list[Step]:
    """A summary of the solution in sequence form."""
    why = say(
        "{}, too many to work through. But both players have perfect recall, so it is enough to "
        "give probabilities to the actions at each information set. One linear program, no larger "
        "than the tree, finds the best: this is the sequence form.",
        _plans(tree),
    )
    value = say(
        "The value of the game to {} is {}. Each strategy below has been checked exactly against "
        "the opponent’s best response to it. There may be other optimal strategies.",
        tree.players[0],
        solution.value,
    )
    tables = (_behaviour(tree, solution, side) for side in (0, 1))
    asked = say("Find the value of the game, and an optimal strategy for each player.")
    return [
        Step("The sequence form", say("How many plans has each player?"), passage(why)),
        Step("The solution", asked, passage(value, *tables)),
    ]


def _plans(tree: Tree) -> Phrase:
    first, second = map(count_text, tree.strategic_shape)
    plans = "plan" if first == "1" else "plans"
    return say("{} has {} {} and {} has {}", tree.players[0], first, plans, tree.players[1], second)


def _behaviour(tree: Tree, solution: TreeMinimax, side: int) -> Grid | None:
    reached, mixes = list(solution.reached(side)), (solution.row, solution.column)[side]
    if not reached:
        return None
    which = "each information set that this strategy can reach"
    if reached[_LISTED:]:
        which = f"the first {_LISTED} of the {len(reached):,} information sets that it can reach"
    caption = say("{}’s optimal strategy, at {}.", tree.players[side], which)
    cells = tuple((mixes[label],) for label in reached[:_LISTED])
    return Grid(cells, tuple(reached[:_LISTED]), ("Action",), caption, "Information set")
