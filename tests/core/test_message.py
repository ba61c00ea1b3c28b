import copy
import pickle

import pytest

from vision.core.message import Message
from vision.core.wording import SUBJECTS, TEMPLATES


@pytest.mark.parametrize(
    ("about", "text"),
    [
        ({}, "{card} is partly covered: move it clear"),  # as a Reading holds it
        ({"cards": [7]}, "card 7 is partly covered: move it clear"),
        ({"cards": [1, 2, 7]}, "cards 1, 2 and 7 are partly covered: move them clear"),
        ({"cards": [7], "photo": "after"}, "card 7 of the photo after is partly covered: move it clear"),
    ],
)
def test_a_doubt_is_worded_for_its_cards(about, text):
    assert Message("covered").about(**about) == text


def test_braces_in_a_parameter_stay_text():
    assert Message("sets_among", headline="{count} {a|b}", count=2) == "{count} {a|b} among 2 cards."


def test_the_code_survives_copying_and_other_processes():
    message = Message("glare", cards=[3])
    for same in (
        copy.deepcopy(message),
        pickle.loads(pickle.dumps(message)),
        Message.from_dict(message.to_dict()),
    ):
        assert (same, same.code, same.params) == (message, "glare", {"cards": [3]})


def test_no_code_is_worded_twice():
    assert sum(len(subject.WORDS) for subject in SUBJECTS) == len(TEMPLATES)
