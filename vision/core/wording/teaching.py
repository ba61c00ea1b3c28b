"""Hints that teach."""

from vision.core.wording.grammar import Template

WORDS: dict[str, Template] = {}
