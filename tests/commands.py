"""Running the real commands, and finding outside programs."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


def python(*arguments, cwd, **environment):
    inherited = {name: value for name, value in os.environ.items() if "GITHUB_" not in name}
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=cwd,
        env=inherited | {"NO_MKDOCS_2_WARNING": "1"} | environment,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )


def mhcalc(*arguments, cwd, **environment):
    return python("-m", "mhcalc", *arguments, cwd=cwd, **environment)


def program(name):
    """The path of an outside program. Without it the test skips, but never in CI."""
    path = shutil.which(name)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path
