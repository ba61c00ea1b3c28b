"""The two requests of the second engine, which moves outlines while the first reads. See site/frames.js."""

from __future__ import annotations

from vision.app.messages import Handler, Json, field
from vision.app.tables import table_from
from vision.live.tracking.follower import OutlineFollower
from vision.load.photo import Photo


class Following:
    def anchor(self, message: Json) -> Json:
        """`table` is the view of a table that lies in this frame."""
        self._view = field(message, "table", dict)
        self._follower = OutlineFollower(field(message, "photo", Photo).pixels, table_from(self._view))
        return {}

    def follow(self, message: Json) -> Json:
        """That view, with its outlines where they lie in this frame."""
        table, view = self._follower.table_in(field(message, "photo", Photo).pixels), self._view
        cards = [{**card, "corners": table.card(card["id"]).corners} for card in view["cards"]]
        unread = [
            {**gap, "corners": moved.corners} for gap, moved in zip(view["unread"], table.gaps, strict=True)
        ]
        return {"table": {**view, "cards": cards, "unread": unread}}


def requests() -> dict[str, Handler]:
    following = Following()
    return {"anchor": following.anchor, "follow": following.follow}
