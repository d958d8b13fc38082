"""Figures, as exact data. `render.figures` draws them."""

from mhcalc.working.figures.plans import doors

__all__ = ["doors"]
