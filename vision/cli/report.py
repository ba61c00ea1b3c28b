"""Tables and verdicts as text for a terminal."""

from __future__ import annotations

import textwrap

from vision.core.marks import marks_for
from vision.core.summary import summary
from vision.core.table import Reading, Table
from vision.core.verdict import Verdict
from vision.core.wording.grammar import sentence

LINE_WIDTH = 100


def table_text(table: Table, reveal: str) -> str:
    marks = marks_for(table, reveal)
    sets = []
    for mark in marks:
        names = ", ".join(table.card(id).card.name(table.blue) for id in mark.ids)
        ids = " ".join(f"{id:>2}" for id in mark.ids)
        sets.append(f"  {mark.label:<2} {ids}   {names}{'  (tentative)' * mark.tentative}")
    drawn = {mark.ids for mark in marks}
    if reveal == "all" and (others := ["-".join(map(str, ids)) for ids in table.sets if ids not in drawn]):
        sets += textwrap.wrap(f"The others: {', '.join(others)}", LINE_WIDTH, break_on_hyphens=False)
    return _paragraphs(
        [_card_line(reading, table.blue) for reading in table.cards],
        [summary(table, reveal), *sets],
        [f"Warning: {sentence(warning)}" for warning in table.warnings],
        [f"Note: {sentence(note)}" for note in table.notes],
    )


def verdict_text(verdict: Verdict) -> str:
    cards = [_card_line(reading, verdict.blue) for reading in verdict.readings]
    features = [
        f"  {row.feature:<8}{', '.join(row.values):<30}{row.finding}{'' if row.holds else ': breaks the set'}"
        for row in verdict.features
    ]
    return _paragraphs(
        [f"{verdict.headline}.", *verdict.reasons],
        cards or [f"  {card.name(verdict.blue)}" for card in verdict.cards],
        features,
        [f"{'  ' * (k > 0)}{remedy}" for k, remedy in enumerate(verdict.remedies)],
        [f"Note: {warning}" for warning in verdict.warnings],
    )


def _card_line(reading: Reading, blue: bool) -> str:
    line = f"{reading.id:>4}: {reading.card.name(blue)}"
    if reading.sure:
        return line
    return f"{line}  (or {reading.alternatives[0].name(blue)}?)" if reading.alternatives else f"{line}  (?)"


def _paragraphs(*paragraphs: list[str]) -> str:
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)
