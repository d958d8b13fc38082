"""Values, tables, figures and worked steps as HTML, Markdown, LaTeX and text. It never solves."""

import pkgutil
from importlib import import_module

from mhcalc.render.forms import html, plain, tex

__all__ = ["html", "plain", "tex"]

# Importing a module registers the types that it draws.
for _module in pkgutil.walk_packages(__path__, f"{__name__}."):
    import_module(_module.name)
