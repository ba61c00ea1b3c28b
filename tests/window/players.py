"""Players at the controls of a dealt table."""

from tests.tables import TWELVE, rendered
from vision.app.sitting import Sitting
from vision.capture.video import Frame
from vision.core.score import Options
from vision.live import Event, Referee
from vision.store import ScoreStore
from vision.window.background import RefereedFrame
from vision.window.controls import Controls

FIRST, SECOND = (tuple(TWELVE[id - 1] for id in ids) for ids in ((1, 5, 9), (3, 11, 12)))
NO_SET = TWELVE[1], TWELVE[3], TWELVE[5]


class Players:
    def __init__(self, reveal="all", names=("Ann", "Bob"), **options):
        picture, truth = rendered(TWELVE)
        self.referee, store = Referee(read=lambda frame: truth), ScoreStore()
        for step in range(10):
            self.referee.feed(picture, step / 10)
        self.frame = Frame(picture.copy(), 0, 1.0)
        self.sitting = Sitting(store, store.begin(names, Options(**options)), reveal)
        self.controls = Controls(self.sitting, lambda change: change(self.referee), lambda: "saved.jpg")

    @property
    def view(self):
        return RefereedFrame.of(self.referee, self.frame)

    @property
    def totals(self):
        return list(ScoreStore().latest().totals.values())

    def press(self, *keys):
        for key in keys:
            self.controls.press(key, self.view)
        return self.controls.notice

    def drag(self, start, end):
        for action, at in (("press", start), ("move", end), ("release", end)):
            self.controls.point(action, at, self.view)

    def click(self, cards):
        table = self.referee.table
        for x, y in (reading.centre for reading in table.cards if reading.card in cards):
            self.drag(*[(x / table.width, y / table.height)] * 2)

    def call(self, cards, side=None, fully_dealt=True):
        """As if the referee had seen these cards taken."""
        call = self.referee.pick(
            [reading.id for reading in self.referee.table.cards if reading.card in cards]
        )
        call.picked, call.side, call.fully_dealt = False, side, fully_dealt
        return self.hear("taken", call)

    def hear(self, kind, call):
        self.controls.hear(Event(kind, 0, call.time, call.before, call))
        return call
