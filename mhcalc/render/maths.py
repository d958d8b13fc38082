"""LaTeX to MathML, at build time, with math-core."""

import re
from functools import lru_cache

from markupsafe import Markup
from math_core import LatexError, LatexToMathML

from mhcalc.errors import InputError

_CONVERTER = LatexToMathML(fancy_error=False)
_BARE_PERCENT = re.compile(r"(?<!\\)(?:\\\\)*%")


@lru_cache(maxsize=8192)
def mathml(latex: str, display: bool = False) -> Markup:
    """One `<math>` element, on one line."""
    if _BARE_PERCENT.search(latex):
        raise InputError(r"a bare % would hide the rest of the formula. Write \% for per cent.")
    try:
        return Markup(_CONVERTER.convert_with_local_state(latex, displaystyle=display))
    except LatexError as error:
        cause = re.sub(r"^\d+: ", "", str(error)).rstrip(".")
        raise InputError(f"bad LaTeX: {cause}.") from None
