"""What players are told as calls are scored."""

from vision.core.wording.grammar import Template

WORDS: dict[str, Template] = {}
