"""Display in a notebook: the one place that imports against the order of the layers."""


class Displayable:
    """A value that a notebook shows as a page would."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        from mhcalc.render import notebook_html

        return notebook_html(self)
