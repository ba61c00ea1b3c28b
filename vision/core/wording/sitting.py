"""What players are told as calls are scored."""

from vision.core.wording.grammar import Template

WORDS: dict[str, Template] = {
    "whose_set": "Whose set?",
    "whose_not_a_set": "Whose false call?",
    "whose_unsure": "A set after all?",
    "point_given": "A point for {player}.",
    "penalty_point": "A false call costs {player} a point. Any cards taken go back.",
    "penalty_set": "A false call costs {player} a set. Any cards taken go back.",
    "penalty_none": "A false call costs {player} nothing. Any cards taken go back.",
    "scored": "Scored: {entry}.",
    "undone": "Undone: {entry}.",
    "new_game": "New game: counting from these cards.",
    "next_game": "Game {game}: {dealer} deals.",
    "match_over": "The match is over. A new game starts another.",
    "call_not_waiting": "that call is no longer waiting",
    "no_match": "no match is being played: start one first",
}
