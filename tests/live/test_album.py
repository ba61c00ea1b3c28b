import numpy as np

from tests.tables import SPARE, TWELVE, described
from vision.core import DECK
from vision.live.album import MAX_PICTURES, Album


def picture(level, size=(800, 1100)):
    return np.full((*size, 3), level, np.uint8)


def test_the_proof_is_the_last_clear_picture_with_all_the_cards():
    album, frame = Album(), picture(2)
    album.offer(picture(1), described(TWELVE), [], clear=True)
    album.offer(frame, described(TWELVE), [], clear=True)
    frame[:] = 9  # a camera's buffer is used again
    album.offer(picture(3), described(TWELVE), [12], clear=False)
    album.offer(picture(4), described([None, *TWELVE[1:]]), [], clear=True)
    assert album.proof(TWELVE[:3]).picture.max() == 2


def test_a_card_taken_as_soon_as_it_was_dealt_is_shown_with_the_arm():
    album = Album()
    album.offer(picture(1), described(TWELVE), [], clear=True)
    album.offer(picture(2), described([*TWELVE, SPARE[0]]), [], clear=False)
    assert [album.proof(cards).picture.max() for cards in (TWELVE[:3], [*TWELVE[:2], SPARE[0]])] == [1, 2]


def test_a_large_frame_is_reduced_with_its_corners():
    album, table = Album(), described(TWELVE)
    album.offer(picture(1, (1440, 2560)), type(table)(2560, 1440, table.cards), [], clear=True)
    proof = album.proof(TWELVE[:1])
    assert (proof.picture.shape, proof.table.width, proof.cards[0].corners[0]) == (
        (720, 1280, 3),
        1280,
        (50, 50),
    )


def test_only_a_few_pictures_are_kept():
    album = Album()
    for k in range(20):
        album.offer(picture(k), described(DECK[k : k + 1]), [], clear=True)
    assert sum(bool(album.proof([card]).cards) for card in DECK[:20]) == MAX_PICTURES
