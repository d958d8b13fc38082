"""Exact numbers, linear systems, linear programs and polytopes. Nothing here knows of games."""
