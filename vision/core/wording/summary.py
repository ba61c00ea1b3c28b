"""A table's headline, and the remark under it."""

from vision.core.wording.grammar import Template


def _sets(count: int) -> str:
    return {0: "No set", 1: "1 set"}.get(count, f"{count:,} sets")


WORDS: dict[str, Template] = {
    "sets": _sets,
    "sets_found": lambda count: f"{_sets(count)} found",
    "sets_for_sure": lambda count: f"{_sets(count)} for sure",
    "possible_sets": "{count} possible {set|sets}",
    "certain": "{That set is|Those sets are} certain, but there may be more.",
    "perhaps_more": "{count} more {set depends|sets depend} on a doubtful card.",
    "no_cards": "No cards found",
    "face_up": "Photograph the cards face up, from above.",
    "among": "Among {count} {card|cards}.",
    "sets_among": "{headline} among {count} {card|cards}.",
    "headline": "{headline}.",
    "left_out": "{a card|cards} {place} {is|are} left out as not in play",
    "takes_three": "A set takes three.",
    "may_be_more": "Not sure: there may be more or fewer.",
    "may_be_one": "Not sure: there may be one.",
    "deal_three": "Deal three more cards.",
    "deal_three_if_none": "If you see none, deal three more cards.",
    "hint": "Hint: {one card|two cards} of a set.",
    "few_drawn": "{count} of the sets are drawn.",
}
