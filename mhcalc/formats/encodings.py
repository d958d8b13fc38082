"""The text of a file, whichever way it was saved."""

import codecs
import re

from mhcalc.errors import InputError

# UTF-32's mark begins with UTF-16's, so it is tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_NOT_TEXT = {
    b"\xd0\xcf\x11\xe0": "an old Excel or Word file, or one with a password",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
    b"\x1f\x8b": "a compressed file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}


def decode(data: bytes) -> str:
    """The text of UTF-8, UTF-16 or UTF-32, or failing those of Windows-1252."""
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise InputError(f"this is {kind}. Save the game as .xlsx or .csv.")
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    if encoding := encoding or _unmarked_utf16(data[:400]):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError as error:
            name = encoding.upper().removesuffix("-SIG")
            raise InputError(f"byte {error.start + 1:,} is not valid {name}.") from None
    try:
        return data.decode()
    except UnicodeDecodeError:
        if re.search(rb"[\x01-\x08\x0e-\x19]", data):
            raise InputError("this is not text. Save the game as .xlsx or .csv.") from None
        return data.decode("cp1252", errors="replace")


def _unmarked_utf16(head: bytes) -> str | None:
    """Digits and separators in UTF-16 leave every other byte zero."""
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) <= len(head) // 4:
        return None
    return "utf-16-le" if odd > even else "utf-16-be"
