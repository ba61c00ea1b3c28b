"""Plays a film to a table follower that is told the truth about the cards in plain sight."""

from dataclasses import dataclass, field

from tests.live.film import Film, deal
from vision.live.tracking.table_follower import TableFollower

TABLE, REST = deal()
IN_ORDER = dict(enumerate(TABLE, 1))


def dealt(cards=TABLE, **options):
    return Film(**options).lay(cards).hold(0.5)


@dataclass
class Watched:
    follower: TableFollower
    updates: list = field(default_factory=list)
    tables: list = field(default_factory=list)  # one for each frame
    blind: list = field(default_factory=list)

    @property
    def left(self):
        return [departure for update in self.updates for departure in update.left]

    @property
    def gone(self):
        return sorted(departure.reading.card for departure in self.left)

    @property
    def arrived(self):
        return [arrival.reading.card for update in self.updates for arrival in update.arrived]

    @property
    def lying(self):
        return {reading.id: reading.card for reading in self.follower.table.cards}

    @property
    def most_hidden(self):
        return max((update.hidden for update in self.updates), key=len)

    @property
    def is_unchanged(self):
        return not self.left and len(self.arrived) == 12


def watch(film, read=None, treat=lambda frame, time: frame):
    watched = Watched(TableFollower(read or film.truth))
    for k, frame in enumerate(film.frames()):
        if update := watched.follower.feed(treat(frame, k / film.fps), k / film.fps):
            watched.updates.append(update)
        watched.tables.append(watched.follower.table)
        watched.blind.append(watched.follower.blind)
    return watched
