"""What players are told as calls are scored."""

from vision.core.wording.grammar import Template

WORDS: dict[str, Template] = {
    "whose_set": "Whose set?",
    "whose_false_call": "Whose false call?",
    "set_after_all": "A set after all?",
    "sits_there": "{player} sits on that side.",
    "won_before": "{player} has already won these cards in this game.",
    "take_back_point": "Take back {player}'s point?",
    "take_back_penalty": "Take back {player}'s penalty?",
    "verdict_withdrawn": "Withdrawn: this verdict was on the wrong cards.",
    "cards_back": "The cards are back on the table.",
    "point_given": "A point for {player}.",
    "point_hands_free": "A point for {player}, who sits on that side.",
    "charged_to": "A false call by {player}.",
    "penalty_point": "A false call costs {player} a point. Any cards taken go back.",
    "penalty_set": "A false call costs {player} a set. Any cards taken go back.",
    "penalty_none": "A false call costs {player} nothing. Any cards taken go back.",
    "already_given": "That call has already been given to {player}.",
    "taken_back": "That call no longer counts for {player}.",
    "call_dismissed": "Dismissed.",
    "score_stands": "The score stays as it is.",
    "undone": "Undone: {entry}.",
    "unwatched": "The table was not watched for a while, so cards taken meanwhile were not judged.",
    "new_game": "New game: counting from these cards.",
    "next_game": "Game {game}: {dealer} deals.",
    "match_over": "The match is over. A new game starts another.",
    "call_not_waiting": "that call can no longer be scored",
    "call_not_scored": "that call is not in the score",
    "nothing_proposed": "nobody is known to sit on that side: say whose call it was",
    "no_match": "no match is being played: start one first",
}
