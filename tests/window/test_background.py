import threading

import numpy as np
import pytest

from tests.live.film import Film, deal
from vision.capture.video import Frame
from vision.window.background import BackgroundReferee


def test_the_picture_and_its_outlines_go_on_while_a_reading_takes_its_time():
    film, go_on = Film(shake=0).lay(deal()[0]).hold(0.5), threading.Event()
    go_on.set()
    referee, _ = film.watch(read=lambda frame: go_on.wait(60) and film.truth(frame))
    pixels, x = next(film.frames()), referee.table.card(1).centre[0]
    background = BackgroundReferee(referee, drops_frames=True)
    go_on.clear()
    background.watch(Frame(pixels, 5, 1.0))
    shifted = Frame(np.roll(pixels, 9, axis=1), 6, 1.1)
    background.watch(shifted)
    view = background.refereed(shifted)
    go_on.set()
    background.close()
    assert view.frame is shifted
    assert view.table.card(1).centre[0] == pytest.approx(x + 9, abs=1)
