"""A game tree from left to right, with a line for each ending, so that a phone can hold it."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from string import ascii_uppercase

from mhcalc.model.tree import Node
from mhcalc.render.figures.frame import Entry, Picture, draw, facts, line_entry, long_names
from mhcalc.render.figures.ink import FAINT, PAPER, PLAYERS, Pen
from mhcalc.render.figures.lettering import briefly, exactly, listing, shortened, tags, width
from mhcalc.render.figures.shapes import SMALL, Box, Curve, Line, Mark, Panel, Point, Shape, Text
from mhcalc.render.figures.sheet import Sheet
from mhcalc.working.figures.trees import GameTree

_ROW, _RADIUS, _FAN, _LANE = 20, 8.5, 24, 7
_MOVE = Pen(width=1.2, opacity=0.55)
_PLAYED = Pen(width=2.4, opacity=0.85)
_UNPLAYED = Pen(opacity=0.25)
_LINK = Pen(width=1.4, dash="2.5 3.5")
Link = tuple[int, int]


@draw.register
def _draw(figure: GameTree) -> Picture:
    nodes, columns = figure.tree.nodes, figure.columns
    ys = _rows(nodes)
    actions = _actions(figure.moves)
    moves = {n: _move(figure, n, tag) for n, tag in actions.items()}
    lanes = _lanes(figure, ys)
    xs = _columns(figure, moves, lanes)
    places = [(xs[column], y) for column, y in zip(columns, ys, strict=True)]
    sheet = Sheet()
    for n, words in moves.items():
        parent = nodes[n].parent or 0
        _edge(sheet, places[parent], places[n], words, _pen(figure, n))
    for (a, b), lane in lanes.items():
        pen = _LINK._replace(colour=PLAYERS[_mover(nodes[a]) or 0])
        sheet.add(Line(_link(places[a], places[b], lane), pen))
    letters = _letters(figure)
    for n, (node, (x, y)) in enumerate(zip(nodes, places, strict=True)):
        if node.children:
            sheet.add(*_node(_mover(node), (x, y), letters.get(n, "")))
        else:
            sheet.add(Mark((x, y), "dot", 2.5))
            sheet.add(
                Text(_payoffs(figure, node, True), (x + 8, y), "start", SMALL, True, halo=True)
            )
    _head(sheet, figure.stages, xs)
    cut = long_names(list(actions.values()), figure.moves[1:])
    return Picture(sheet, _key(figure, bool(lanes)) + cut, zoom=1.2)


def _rows(nodes: Sequence[Node]) -> list[float]:
    """A line for each leaf, with a little space between the root's branches."""
    ys, y = [], 0.0
    for node in nodes:
        y += 8 * (node.depth == 1 and bool(node.children))
        ys.append(y)
        y += _ROW * (not node.children)
    for n in reversed(range(len(nodes))):
        if children := nodes[n].children:
            ys[n] = (ys[children[0]] + ys[children[-1]]) / 2
    return ys


def _actions(moves: Sequence[str]) -> dict[int, str]:
    """A short name for the move into each node."""
    labels = list(dict.fromkeys(moves[1:]))
    short = dict(zip(labels, tags(labels, 110, SMALL), strict=True))
    return {n: short[move] for n, move in enumerate(moves) if n}


def _move(figure: GameTree, n: int, tag: str) -> str:
    chance, by_chance = figure.chances[n], figure.tree.nodes[n].probability is not None
    shown = chance is not None and (by_chance or 0 < chance < 1)
    return f"{tag} ({briefly(chance)})" if shown else tag


def _pen(figure: GameTree, n: int) -> Pen:
    if figure.chances[n] is None or figure.tree.nodes[n].probability is not None:
        return _MOVE
    return _PLAYED if figure.chances[n] else _UNPLAYED


def _lanes(figure: GameTree, ys: Sequence[float]) -> dict[Link, int]:
    """How far each link between the nodes of a set bows out: 0 if nothing is in its way."""
    columns = figure.columns
    links = [link for positions in figure.sets for link in pairwise(positions)]
    lanes: dict[Link, int] = {}
    for a, b in sorted(links, key=lambda link: abs(ys[link[1]] - ys[link[0]])):
        in_the_way = any(
            c == columns[a] and ys[a] < y < ys[b] for c, y in zip(columns, ys, strict=True)
        )
        used = {
            lane
            for (c, d), lane in lanes.items()
            if columns[c] == columns[a] and ys[c] < ys[b] and ys[a] < ys[d]
        }
        lanes[a, b] = min(set(range(in_the_way, len(used) + 2)) - used)
    return lanes


def _columns(figure: GameTree, moves: dict[int, str], lanes: dict[Link, int]) -> list[float]:
    """Where each column is: past the names of the moves before it, and the links that bow out."""
    nodes, columns = figure.tree.nodes, figure.columns
    names: dict[int, float] = defaultdict(float)
    for n, words in moves.items():
        start = columns[nodes[n].parent or 0]
        names[start] = max(names[start], width(words, SMALL))
    xs = [0.0]
    for column in range(1, max(columns) + 1):
        lane = max((lane for (a, _), lane in lanes.items() if columns[a] == column), default=0)
        inner = any(c == column and node.children for c, node in zip(columns, nodes, strict=True))
        needed = _FAN + names[column - 1] + 16 + _LANE * lane + _RADIUS * inner
        stage = width(figure.stages[column - 1], SMALL, True) + 5 if figure.stages else 0
        xs.append(xs[-1] + max(needed, min(stage, 150), 66))
    return xs


def _edge(sheet: Sheet, start: Point, end: Point, words: str, pen: Pen) -> None:
    """A branch that levels out, breaks for the name of its move, and runs on to its node."""
    (x, y), level = start, end[1]
    bend, fan = x + _RADIUS, x + _FAN + 4
    sheet.add(Curve([(bend - 2, y), (bend + 10, y), (bend + 4, level), (fan, level)], pen))
    room = width(words, SMALL)
    sheet.add(Text(words, (fan + 2 + room / 2, level), size=SMALL, quiet=pen == _UNPLAYED))
    sheet.add(Line([(fan + 4 + room, level), end], pen))


def _link(start: Point, end: Point, lane: int) -> list[Point]:
    """From one node of a set to the next, down a lane to the left of those between them."""
    (ax, ay), (bx, by) = start, end
    out = lane and _RADIUS + _LANE * lane
    slant = min(out * 0.55, abs(by - ay) / 2)
    return [start, (ax - out, ay + slant), (bx - out, by - slant), end]


def _head(sheet: Sheet, stages: Sequence[str], xs: Sequence[float]) -> None:
    y = sheet.bounds.top - 14
    for stage, (left, right) in zip(stages, pairwise(xs), strict=False):
        words = shortened(stage, right - left - 4, SMALL, bold=True)
        sheet.add(Text(words, ((left + right) / 2 + 4, y), size=SMALL, bold=True))
        sheet.add(Line([(left + 8, y + 10), (right, y + 10)], FAINT))


def _mover(node: Node) -> int | None:
    return node.information_set.player if node.information_set else None


def _node(mover: int | None, at: Point, letter: str = "") -> list[Shape]:
    """A disc for the first player, a square for the second and a diamond for chance."""
    if mover is None:
        return [Mark(at, "diamond", _RADIUS)]
    box, corner = Box.around([at], _RADIUS - 0.5 * mover), (_RADIUS, 2)[mover]
    colour = PLAYERS[mover]
    shapes: list[Shape] = [
        Panel(box, corner, PAPER),
        Panel(box, corner, colour, 0.22, Pen(colour, 1.6)),
    ]
    return shapes + [Text(letter, at, size=11 if len(letter) == 1 else 8.5, bold=True)] * bool(
        letter
    )


def _letters(figure: GameTree) -> dict[int, str]:
    """A, B, … for the nodes of each set that has more than one."""
    shared = (positions for positions in figure.sets if len(positions) > 1)
    return {
        n: ascii_uppercase[k % 26] + (str(k // 26 + 1) if k >= 26 else "")
        for k, positions in enumerate(shared)
        for n in positions
    }


def _payoffs(figure: GameTree, leaf: Node, brief: bool) -> str:
    shown = (leaf.payoffs or ())[: 2 if figure.tree.constant_sum is None else 1]
    return ", ".join(map(briefly if brief else exactly, shown))


def _whose(figure: GameTree) -> str:
    first, second = figure.tree.players
    if figure.tree.constant_sum is None:
        return f"payoffs to {first}, then {second}"
    return f"payoff to {first}"


def _key(figure: GameTree, linked: bool) -> list[Entry]:
    movers = {_mover(node) for node in figure.tree.nodes if node.children}
    names = zip((0, 1, None), (*figure.tree.players, "chance"), strict=True)
    key = [Entry(_node(mover, (0, 0)), f"{name} moves") for mover, name in names if mover in movers]
    key += [line_entry(_LINK, "one information set")] * linked
    key += [line_entry(_PLAYED, "played in the solution")] * figure.solved
    return [*key, Entry([Mark((0, 0), "dot", 2.5)], _whose(figure))]


@facts.register
def _facts(figure: GameTree) -> list[str]:
    nodes, letters = figure.tree.nodes, _letters(figure)
    paths: list[str] = []
    for node, move in zip(nodes, figure.moves, strict=True):
        paths.append(f"{paths[node.parent]} → {move}" if node.parent else move)

    def choice(positions: Sequence[int]) -> str:
        first = nodes[positions[0]]
        mover = _mover(first)
        moves = (
            figure.moves[n] + ("" if chance is None else f" (probability {exactly(chance)})")
            for n in first.children
            for chance in [figure.chances[n]]
        )
        where = listing((f"[{paths[n]}]" for n in positions), "or")
        when = "At the start" if positions[0] == 0 else f"After {where}"
        who = "chance" if mover is None else figure.tree.players[mover]
        blind = f", not knowing which (set {letters[positions[0]]})," if len(positions) > 1 else ""
        return f"{when}, {who}{blind} chooses {listing(moves, 'or')}."

    by_chance = [(n,) for n, node in enumerate(nodes) if node.children and _mover(node) is None]
    moves = sorted([*by_chance, *figure.sets], key=lambda where: (figure.columns[where[0]], where))
    endings = (
        f"[{path}] ends with {_payoffs(figure, node, False)}."
        for path, node in zip(paths, nodes, strict=True)
        if not node.children
    )
    stages = [f"The stages are: {'; '.join(figure.stages)}."] * bool(figure.stages)
    return [*stages, *map(choice, moves), f"Each ending shows the {_whose(figure)}.", *endings]
