"""Display in a notebook or at a prompt: the one import against the order of the layers."""


class Displayable:
    """A value that a notebook shows as a page would."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        from mhcalc.render.notebook import for_notebook

        return str(for_notebook(self))


def as_text(value: object) -> str:
    """A value as the terminal shows it."""
    from mhcalc.render.documents import document

    return document(value)
