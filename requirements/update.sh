#!/usr/bin/env bash
# Writes the two locks from pyproject.toml. Needs uv. Pass --upgrade to move to newer versions.
set -euo pipefail
cd "$(dirname "$0")/.."
lock() { uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate "$@"; }
lock pyproject.toml --group install --output-file requirements/site.txt "$@"
lock --group dev --constraint requirements/site.txt --output-file requirements/dev.txt "$@"
