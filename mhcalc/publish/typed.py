"""Finding results that were typed rather than computed.

A result is a fraction, decimal, percentage or numeric matrix. Whole numbers, years, dates,
versions, section numbers, addresses and code are not results.
"""

import re
from collections.abc import Iterator

from jinja2 import nodes

from mhcalc.publish.scanning import Piece

_HIDDEN = "\ufffc"
_SECTION = r"\d+\.\d+[a-z]?"
_NUMBERED = (
    "algorithm|appendix|chapter|corollary|definition|eq|equation|example|exercise|fig|figure|lemma"
    "|problem|proposition|question|sec|section|table|theorem|release|version|python|mkdocs|material"
    "|lrsnash|pygambit|gambit|nashpy|numpy|scipy|sympy|zensical|mhcalc|licen[cs]e|GPL|OFL"
)
_NOT_RESULTS = re.compile(
    "|".join(
        [
            r"https?://\S+|\]\([^)\n]*\)|^ *\[[^\]^\n]+\]:.*|<[a-z][\w-]*\s[^<>\n]*=[^<>\n]*>",
            r"\{:? *(?:[#.][a-z]|[a-z-]+=[\"'\d])[^{}\n]*\}",  # an attribute list
            rf"(?:\b(?:{_NUMBERED})s?\.?|§+)\s*\(?{_SECTION}(?:\s*(?:,|and|to|or|[-–])\s*{_SECTION})*",
            rf"^ *#+ +{_SECTION}\.? +(?-i:[A-Z])|\\(?:tag|label)\{{[^{{}}]*\}}",
            r"\b(?:arxiv|doi):? ?\S+|\b\d+(?:\.\d+){2,}\w*|\bv\d+\.\d+",
            r"\b\d{1,2}/\d{1,2}/\d{4}\b|\b\d{4}/\d\d/\d\d\b|\b(?:19|20)\d\d/(?:19|20)?\d\d\b",
            r"\d*\.\d+ ?(?:em|ex|pt|px|mu|rem)\b",
        ]
    ),
    re.I | re.M,
)
#: Not the end of a label or a subscript, though it may follow the underscore of emphasis.
_ALONE = r"(?<![^\W_])(?<!\.)(?<![^\W_]_)"
_ARGUMENT = r"\s*(?:\{\s*[-−+]?\s*\d+\s*\}|\d)"
_NUMBER = r"[-−+]?\s*\d+(?:[./]\d+)?"
_ROW = rf"[\[(]\s*{_NUMBER}(?:\s*,\s*{_NUMBER})+\s*[\])]"
_RESULT = re.compile(
    "|".join(
        [
            r"\\begin\{(\w*matrix\*?|array)\}(?:\{[lcr| ]*\})?(?=[^a-zA-Z]*\d)"
            r"(?:[-−+\d\s&./{},()]|\\\\|\\[dt]?frac|\\hline)+\\end\{\1\}",
            rf"\[\s*{_ROW}(?:\s*,\s*{_ROW})+\s*\]",
            rf"\\(?:[dtcs]|nice)?frac{_ARGUMENT}{_ARGUMENT}",
            rf"{_ALONE}(?<!\^)(?<![_^]\{{)\d+\s*(?:[/⁄∕÷]|\\over\b|\\div\b)\s*\d+(?![\dA-Z])",
            r"[¼-¾⅐-⅞]",
            _ALONE + r"\d+(?:\.\d+)?(?:\s|\\,|&nbsp;)*(?:\\?%|per ?cent\b)",
            _ALONE + r"\d+(?:\.|\{[.,]\})\d+(?!\d)|(?<![^\s(=$])\.\d+\b",
        ]
    )
)
_CELL = re.compile(rf"[\s*$(£€]*+(?!(?:1[5-9]|20)\d\d\b){_NUMBER}(?:\s*,\s*{_NUMBER})?[\s*$)]*")
_TABLE = re.compile(r"^[ >]*\|?(?: *:?-+:? *\|)+(?: *:?-+:? *)?\n((?:.*\|.*(?:\n|\Z)){2,})", re.M)
#: Functions that only pass on what they are given.
_TRANSPARENT = {"abs", "dict", "list", "max", "min", "rounded", "sorted", "sum", "tuple", "zip"}


def typed_in_text(pieces: list[Piece]) -> Iterator[tuple[str, int]]:
    """Each result typed in prose or maths, with its line."""
    read = ("prose", "tex", "open", "close")
    text = "".join(
        p.text if p.kind in read else _HIDDEN * (p.kind != "silent") + "\n" * p.text.count("\n")
        for p in pieces
    )
    for found, at in _results(text):
        yield found, pieces[0].line + text.count("\n", 0, at)


def _results(text: str) -> Iterator[tuple[str, int]]:
    text = _NOT_RESULTS.sub(lambda match: re.sub(r".", _HIDDEN, match[0]), text)
    for match in _RESULT.finditer(text):
        yield " ".join(match[0].split()), match.start()
    for table in _TABLE.finditer(text):
        rows = [row.strip(" >").strip("|").split("|") for row in table[1].splitlines()]
        numeric = [[bool(_CELL.fullmatch(cell)) for cell in row] for row in rows]
        if sum(len(row) > 1 and (all(row) or sum(row[1:]) > 1) for row in numeric) > 1:
            yield "a table of numbers", table.start(1)


class Literals:
    """Which expressions of a template are made of typed constants alone."""

    def __init__(self, every_node: list[nodes.Node]) -> None:
        #: What each name is ever set to, or ranges over.
        self.sources: dict[str, list[nodes.Node]] = {}
        for node in every_node:
            if not isinstance(node, nodes.Assign | nodes.For):
                continue
            source = node.node if isinstance(node, nodes.Assign) else node.iter
            for name in (node.target, *node.target.find_all(nodes.Name)):
                if isinstance(name, nodes.Name):
                    self.sources.setdefault(name.name, []).append(source)

    def is_literal(self, node: nodes.Node, through: frozenset[str] = frozenset()) -> bool:
        """Whether nothing computed goes into it. Calls of the names in `through` are no excuse."""
        if not isinstance(node, nodes.Name):
            return all(self.is_literal(child, through) for child in node.iter_child_nodes())
        if node.name in through:
            return True
        if node.name not in self.sources:
            return node.name in _TRANSPARENT
        return all(self.is_literal(s, through | {node.name}) for s in self.sources[node.name])

    def types_a_result(self, shown: nodes.Node) -> bool:
        """Whether showing this expression could show a typed result."""
        if self.is_literal(shown):
            return self._has_result(shown, set())
        parts: list[nodes.Expr | None] = []
        if isinstance(shown, nodes.CondExpr):
            parts = [shown.expr1, shown.expr2]
        elif isinstance(shown, nodes.Concat | nodes.List | nodes.Tuple):
            parts = list(shown.iter_child_nodes())  # type: ignore[arg-type]
        elif isinstance(shown, nodes.Call) and shown.node == nodes.Name("claim", "load"):
            parts = [*shown.args[1:], *(keyword.value for keyword in shown.kwargs)]
        return any(self.types_a_result(part) for part in parts if part is not None)

    def _has_result(self, node: nodes.Node, seen: set[str]) -> bool:
        if isinstance(node, nodes.Const):
            return any(_results(str(node.value)))
        if isinstance(node, nodes.Name) and node.name not in seen:
            sources = self.sources.get(node.name, [])
            return any(self._has_result(source, seen | {node.name}) for source in sources)
        inverse = isinstance(node, nodes.Pow) and isinstance(node.right, nodes.Neg)
        matrix = not seen and _is_matrix(node)
        children = node.iter_child_nodes()
        return (
            isinstance(node, nodes.Div)
            or inverse
            or matrix
            or any(self._has_result(child, seen) for child in children)
        )


def _is_matrix(node: nodes.Node) -> bool:
    rows = node.items if isinstance(node, nodes.List | nodes.Tuple) else []
    return len(rows) > 1 and all(
        isinstance(row, nodes.List | nodes.Tuple)
        and all(isinstance(cell.value, int) for cell in row.find_all(nodes.Const))
        for row in rows
    )
