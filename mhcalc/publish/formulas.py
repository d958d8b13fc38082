"""Setting computed values into a formula without changing what it means.

Each value is one braced group, so that all of 12 is the exponent in `2^<< a >>`. It is bracketed
where its neighbours would misread it: `2<< a >>` is not 212, and `<< -v >>^2` keeps its sign.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import sympy

_GREEK = (
    "alpha|beta|gamma|delta|epsilon|zeta|eta|theta|iota|kappa|lambda|mu|nu|xi|pi|rho|sigma|tau"
    "|upsilon|phi|chi|psi|omega"
)
_LETTER = rf"\\(?:var)?(?i:{_GREEK})(?![a-zA-Z])"
_SPACE = r"(?:\s|\\[,;:! ])*"
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_FRACTION = r"\\[dtc]?(?:frac|binom)"
_TIMES = r"(?:\*|\\(?:cdot|times)(?![a-zA-Z]))"
_OVER = r"(?:/|\\div(?![a-zA-Z]))"


def _ending(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{pattern}){_SPACE}\Z")


def _beginning(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"{_SPACE}(?:{pattern})")


_AS_ARGUMENT = _ending(rf"[_^]|\\sqrt|{_FRACTION}(?:\s*(?:{_GROUP}|\d))?")
_AFTER_WORDS = _ending(rf"(?:\\(?:begin|text\w*|hspace|color){_GROUP})(?:{_GROUP})?|\\[{{}}]")
_AFTER_COMMAND = _ending(rf"(?!{_LETTER})\\[a-zA-Z]+")
_AFTER_FACTOR = _ending(r"[\w)\]}!']|\d\.")
_AFTER_PLUS = _ending(r"\+")
_AFTER_MINUS_OR_TIMES = _ending(rf"[-−]|\\(?:pm|mp)|{_TIMES}")
_AFTER_OVER = _ending(_OVER)
_BEFORE_POWER = _beginning(r"\^|!")
_BEFORE_NUMBER = _beginning(rf"\.?\d|{_FRACTION}")
_BEFORE_FACTOR = _beginning(rf"[\w(]|\\left\(|\\sqrt|{_LETTER}|{_FRACTION}|{_TIMES}|{_OVER}")
_IN_TEXT = re.compile(r"(\\text\w*\{)[^{}]*\Z")


@dataclass(frozen=True)
class Term:
    """A value for a formula, with its LaTeX."""

    value: object
    tex: str


def assembled(parts: Sequence[str | Term]) -> str:
    """The LaTeX of a formula: the author's text, with the values that stand between its parts."""
    latex = ""
    for position, part in enumerate(parts):
        if isinstance(part, str):
            latex += part
        elif text := _IN_TEXT.search(latex):
            latex += f"}}{{{part.tex}}}{text[1]}"
        else:
            after = "".join(p if isinstance(p, str) else "x" for p in parts[position + 1 :][:3])
            needed = _needs_brackets(part, latex[-200:], after)
            latex += rf"{{\left({part.tex}\right)}}" if needed else f"{{{part.tex}}}"
    return latex


def _needs_brackets(term: Term, before: str, after: str) -> bool:
    value = term.value
    if isinstance(value, bool | sympy.MatrixBase) or not isinstance(value, int | sympy.Expr):
        return False
    if _AS_ARGUMENT.search(before):
        return False
    negative = term.tex.lstrip().startswith("-")
    is_sum = isinstance(value, sympy.Add)
    single = isinstance(value, int | sympy.Integer | sympy.Symbol) and not negative
    numeric = isinstance(value, int | sympy.Rational)
    after_factor = _AFTER_FACTOR.search(before) and not (
        _AFTER_COMMAND.search(before) or _AFTER_WORDS.search(before)
    )
    return bool(
        (not single and (_BEFORE_POWER.match(after) or _AFTER_OVER.search(before)))
        or (negative and _AFTER_PLUS.search(before))
        or ((negative or is_sum) and (after_factor or _AFTER_MINUS_OR_TIMES.search(before)))
        or (after_factor and _BEFORE_NUMBER.match(term.tex))
        or (is_sum and _BEFORE_FACTOR.match(after))
        or ((numeric or term.tex[-1:].isdigit()) and _BEFORE_NUMBER.match(after))
    )
