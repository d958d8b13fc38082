"""Figures as inline SVG, each with a key, a caption and its facts in words.

A module for each figure draws on a `Sheet`. Floats appear here, as coordinates, and nowhere else.
"""
