"""Running a page's tags with Jinja, in such a way that one fault does not hide the next.

The scanner has already decided what is a tag, so Jinja is given delimiters that no text contains.
Each expression is compiled inside a guard. When one fails, the fault is recorded with its line and
the expression becomes `SPOILED`, whose later uses fail silently.
"""

import operator
import re
import traceback
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NoReturn

from jinja2 import StrictUndefined, TemplateError, TemplateSyntaxError, Undefined, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.ext import Extension
from jinja2.parser import Parser
from markupsafe import Markup

from mhcalc.errors import InputError, MhcalcError, PageError, Place, suggestion
from mhcalc.publish.fragments import FORMULA_CLOSE, FORMULA_OPEN
from mhcalc.publish.names import Names
from mhcalc.publish.sandbox import Sandbox, operand, usable
from mhcalc.publish.scanning import Piece
from mhcalc.render import plain

# Unicode keeps U+FDD0 to U+FDEF for a program's private use: they are never in real text.
_TAG, _END_TAG, _NOTE, _END_NOTE, _UNUSED, _END_UNUSED = map(chr, range(0xFDE0, 0xFDE6))
_GUARD = "#guard"
_FILE = "<page>"
_COMPARISONS = {
    "eq": operator.eq,
    "ne": operator.ne,
    "lt": operator.lt,
    "lteq": operator.le,
    "gt": operator.gt,
    "gteq": operator.ge,
}
_JINJA_NAMES = {"loop", "caller", "varargs", "kwargs"}


class Spoiled(Exception):
    """A value was used whose own fault has already been reported."""


def _spoiled(*_: object) -> NoReturn:
    raise Spoiled


SPOILED = StrictUndefined(exc=_spoiled)  # type: ignore[arg-type]


def guarded(role: str, detail: object, expression: nodes.Expr, line: int) -> nodes.Call:
    """A node that evaluates the expression through the running template's method `role`."""
    constants: list[nodes.Expr] = [nodes.Const(role), nodes.Const(detail), nodes.Const(line)]
    return nodes.Call(nodes.Const(_GUARD), [*constants, expression], [], None, None, lineno=line)


def guards(tree: nodes.Node, role: str) -> Iterator[tuple[nodes.Expr, int]]:
    """Each expression that is guarded in this role, with its line."""
    for call in tree.find_all(nodes.Call):
        if call.node == nodes.Const(_GUARD) and call.args[0] == nodes.Const(role):
            yield call.args[3], call.lineno


class _Tags(Extension):
    """`<< x >>` and `<% check x %>`, which reach Jinja with the number of their piece."""

    tags = {"_show", "check"}  # noqa: RUF012

    def parse(self, parser: Parser) -> nodes.Node:
        tag = next(parser.stream)
        piece = parser.stream.expect("integer").value
        test = parser.parse_tuple()
        if tag.value == "_show":
            call = guarded("show", piece, test, tag.lineno)
        elif (
            isinstance(test, nodes.Compare)
            and len(test.ops) == 1
            and test.ops[0].op in _COMPARISONS
        ):
            sides = nodes.Tuple([test.expr, test.ops[0].expr], "load")
            call = guarded("check", (piece, test.ops[0].op), sides, tag.lineno)
        else:
            call = guarded("check", (piece, None), test, tag.lineno)
        return nodes.Output([call], lineno=tag.lineno)


class _Generator(CodeGenerator):
    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        if node.node != nodes.Const(_GUARD):
            super().visit_Call(node, frame, forward_caller=forward_caller)
            return
        role, detail, line = (argument.as_const() for argument in node.args[:3])
        self.write(f"context[{_GUARD!r}]._{role}({detail!r}, {line}, lambda: ")
        self.visit(node.args[3], frame)
        self.write(")")

    def visit_Compare(self, node: nodes.Compare, frame: Frame) -> None:
        def checked(side: nodes.Expr) -> nodes.Expr:
            return nodes.Filter(side, "#operand", [], [], None, None)

        operands = [nodes.Operand(part.op, checked(part.expr)) for part in node.ops]
        super().visit_Compare(nodes.Compare(checked(node.expr), operands), frame)

    def pull_dependencies(self, body: Any) -> None:
        marker = nodes.Filter(nodes.Const(0), "#operand", [], [], None, None)
        super().pull_dependencies([*body, marker])


def environment(names: Names) -> Sandbox:
    """The Jinja environment in which a site's templates run."""
    sandbox = Sandbox(
        names.packages,
        block_start_string=_TAG,
        block_end_string=_END_TAG,
        comment_start_string=_NOTE,
        comment_end_string=_END_NOTE,
        variable_start_string=_UNUSED,
        variable_end_string=_END_UNUSED,
        extensions=[_Tags],
        undefined=StrictUndefined,
        autoescape=True,  # so that a macro's Markdown is `Markup`, and other strings are text
        keep_trailing_newline=True,
        optimized=False,
    )
    sandbox.code_generator_class = _Generator
    sandbox.filters["#operand"] = operand
    return sandbox


class Template:
    """One run of a page's pieces. `show` is given each `<< >>` value, and returns its Markdown."""

    def __init__(
        self,
        sandbox: Sandbox,
        names: Mapping[str, object],
        pieces: list[Piece],
        file: str | None,
        show: Callable[[object, Piece], str],
    ) -> None:
        self.sandbox, self.names, self.pieces = sandbox, names, pieces
        self.file, self.show = file, show
        self.faults: list[MhcalcError] = []
        self.checks = 0
        self.offset = pieces[0].line - 1 if pieces else 0
        self.tree = self._parse()

    def run(self) -> str:
        """The Markdown that the template makes; "" if it could not be run."""
        unknown = self._unknown_names()
        self._guard_statements()
        try:
            code = self.sandbox.compile(self.tree, filename=_FILE)
            template = self.sandbox.template_class.from_code(self.sandbox, code, {})
            return template.render({**self.names, **dict.fromkeys(unknown, SPOILED), _GUARD: self})
        except TemplateSyntaxError as error:
            self._fault(_mended(error), error.lineno)
        except Spoiled:
            pass
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if frame.filename == _FILE]
            self._fault(cause_of(error), (lines[-1] if lines else None) or 1)
        return ""

    def _fault(self, cause: str, line: int) -> None:
        self.faults.append(PageError(cause, Place(self.file, line + self.offset)))

    def _parse(self) -> nodes.Template:
        """The syntax tree. Each tag that does not parse is reported and replaced by a stand-in."""
        parts = [self._translate(number, piece) for number, piece in enumerate(self.pieces)]
        try:
            return self.sandbox.parse("".join(parts))
        except TemplateSyntaxError:
            parts = [self._sound(*pair) for pair in zip(parts, self.pieces, strict=True)]
        except RecursionError:
            self._fault("an expression is nested too deeply.", 1)
            return nodes.Template([]).set_environment(self.sandbox)  # type: ignore[return-value]
        try:
            return self.sandbox.parse("".join(parts))
        except TemplateSyntaxError as error:
            self._fault(_mended(error), self._opener_line() or error.lineno)
            return self.sandbox.parse("")

    def _translate(self, number: int, piece: Piece) -> str:
        match piece.kind:
            case "value":
                return f"{_TAG} _show {number} {piece.text} {_END_TAG}"
            case "statement":
                numbered = re.sub(r"^([-+]?\s*check)\b", rf"\1 {number} ", piece.text)
                return f"{_TAG}{numbered}{_END_TAG}"
            case "silent":
                return _NOTE + "\n" * piece.text.count("\n") + _END_NOTE
            case "open":
                return f"{FORMULA_OPEN}{piece.line}{piece.text}:"
            case "close":
                return FORMULA_CLOSE
        return piece.text

    def _sound(self, part: str, piece: Piece) -> str:
        """The part if it parses alone; if not, one of the same shape that spoils what it sets."""
        if piece.kind not in ("value", "statement"):
            return part
        word = _keyword(piece)
        if word.startswith("end") or word == "else":
            return part
        closer = "if" if word == "elif" else word if _opens(piece) else ""
        before = f"{_TAG} if 0 {_END_TAG}" * (word == "elif")
        try:
            self.sandbox.parse(before + part + f"{_TAG} end{closer} {_END_TAG}" * bool(closer))
        except TemplateSyntaxError as error:
            opener = "<<" if piece.kind == "value" else "<%"
            cause = f"{_mended(error)} If this is not a tag, write \\{opener}."
            self._fault(cause, piece.line - self.offset + error.lineno - 1)
        else:
            return part
        named = re.match(r"[-+\s]*\w+\s+([a-zA-Z_]\w*(?:\s*,\s*[a-zA-Z_]\w*)*)", piece.text)
        target = named[1] if named else "_"
        stand_in = {
            "set": f"set {target}" if closer else f"set {target} = _spoiled",
            "for": f"for {target} in _spoiled",
            "macro": f"macro {target}()",
            "filter": "filter trim",
            "call": "call _spoiled()",
            "with": "with",
        }.get(word, f"{word} _spoiled" if closer else "set _ = 0")
        return f"{_TAG} {stand_in}" + "\n" * part.count("\n") + f" {_END_TAG}"

    def _opener_line(self) -> int | None:
        """The line of the statement that is never ended, if the fault is of that kind."""
        still_open: list[Piece] = []
        for piece in self.pieces:
            if _opens(piece):
                still_open.append(piece)
            elif _keyword(piece).startswith("end") and (
                not still_open or _keyword(piece) != "end" + _keyword(still_open.pop())
            ):
                return None
        return still_open[-1].line - self.offset if still_open else None

    def _unknown_names(self) -> set[str]:
        """Report what the page neither has nor sets, even in a branch that is not taken."""
        found = list(self.tree.find_all((nodes.Name, nodes.Macro, nodes.Test)))
        known = {*self.names, *_JINJA_NAMES}
        for node in found:
            if isinstance(node, nodes.Test):
                if node.name in ("defined", "undefined") and isinstance(node.node, nodes.Name):
                    known.add(node.node.name)
            elif isinstance(node, nodes.Macro) or node.ctx != "load":  # type: ignore[attr-defined]
                known.add(node.name)  # type: ignore[attr-defined]
        unknown = {"_spoiled"}
        for node in found:
            if isinstance(node, nodes.Name) and node.name not in known | {"_spoiled"}:
                hint = suggestion(node.name, known) or " Give it a value with <% set %>."
                self._fault(f"unknown name '{node.name}'.{hint}", node.lineno)
                unknown.add(node.name)
        return unknown

    def _guard_statements(self) -> None:
        for node in list(self.tree.find_all((nodes.If, nodes.For, nodes.Assign))):
            if isinstance(node, nodes.If):
                node.test = guarded("test", None, node.test, node.lineno)  # type: ignore[arg-type]
            elif isinstance(node, nodes.For):
                node.iter = guarded("loop", None, node.iter, node.lineno)  # type: ignore[arg-type]
            elif isinstance(node, nodes.Assign):
                count = len(node.target.items) if isinstance(node.target, nodes.Tuple) else None
                node.node = guarded("set", count, node.node, node.lineno)  # type: ignore[arg-type]
        for node in self.tree.find_all((nodes.Include, nodes.Import, nodes.FromImport)):
            self._fault("a page cannot include or import another file.", node.lineno)
        self.tree.set_environment(self.sandbox)

    # What the compiled guards call. Each is given its detail, its line and the expression to run.

    def _attempt(self, line: int, work: Callable[[], Any], otherwise: Any) -> Any:
        try:
            return work()
        except Spoiled:
            pass
        except Exception as error:
            self._fault(cause_of(error), line)
        return otherwise

    def _show(self, number: int, line: int, run: Callable[[], Any]) -> Markup:
        return Markup(
            self._attempt(line, lambda: self.show(_settled(run()), self.pieces[number]), "?")
        )

    def _test(self, _: None, line: int, run: Callable[[], Any]) -> Any:
        return self._attempt(line, lambda: bool(usable(_settled(run()))), False)

    def _loop(self, _: None, line: int, run: Callable[[], Any]) -> Any:
        return self._attempt(line, lambda: list(usable(run())), [])

    def _set(self, count: int | None, line: int, run: Callable[[], Any]) -> Any:
        def unpacked() -> list[Any]:
            items = list(usable(run()))
            if len(items) != count:
                raise InputError(f"{count} names are set here, from {len(items)} values.")
            return items

        if count is None:
            return self._attempt(line, lambda: _settled(run()), SPOILED)
        return self._attempt(line, unpacked, [SPOILED] * count)

    def _check(self, detail: tuple[int, str | None], line: int, run: Callable[[], Any]) -> str:
        number, sign = detail
        source = " ".join(self.pieces[number].text.strip("-+").split()[1:])

        def verify() -> None:
            result, found = operand(_settled(run())), ""
            if sign is not None:
                left, right = map(operand, result)
                result = _COMPARISONS[sign](left, right)
                if not result:
                    found = f" The left side is {_brief(left)} and the right is {_brief(right)}."
            if callable(result):
                raise InputError(f"{source} is a function, so this check cannot fail. Call it.")
            if not result:
                raise PageError(f"the check is false: {source}.{found} Mend it with its sentence.")

        self.checks += 1
        self._attempt(line, verify, None)
        return ""


def cause_of(error: Exception) -> str:
    """What went wrong in an expression, without a traceback."""
    if isinstance(error, MhcalcError):
        return str(error)
    if isinstance(error, TemplateError):
        return f"{str(error).rstrip('.')}."
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if Names.is_sites_own(frame.filename)]
    where = f" ({Names.shown(own[-1].filename)}:{own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {error}{where}"


def _settled(value: Any) -> Any:
    """The value, with a lazy filter's result made a list, and an undefined one raised."""
    if isinstance(value, Undefined):
        value._fail_with_undefined_error()
    return list(value) if isinstance(value, Iterator) else value


def _brief(value: object) -> str:
    try:
        text = " ".join(plain(value).split())
    except MhcalcError:
        text = str(value)
    text = f'"{text}"' if isinstance(value, str) else text
    return text if len(text) < 200 else text[:199] + "…"


def _keyword(piece: Piece) -> str:
    word = re.match(r"[-+\s]*(\w*)", piece.text) if piece.kind == "statement" else None
    return word[1] if word else ""


def _opens(piece: Piece) -> bool:
    word = _keyword(piece)
    block_set = word == "set" and "=" not in piece.text
    return block_set or word in ("if", "for", "macro", "with", "filter", "call")


def _mended(error: TemplateSyntaxError) -> str:
    message = (error.message or "").replace("end of statement block", "end of the tag")
    message = message.replace("Jinja was looking for", "Expected").replace(_END_TAG, ">>")
    return f"cannot read this tag: {message[:1].lower()}{message[1:].rstrip('.')}."
