"""Reading a photo, and reading a corrected table again."""

from __future__ import annotations

from vision.app.messages import Json, area_in, field
from vision.app.tables import table_from, table_view
from vision.core.table import Table
from vision.load.photo import Photo
from vision.recognise import read_table


def _read(message: Json) -> Table:
    return read_table(field(message, "photo", Photo), area_in(message))


def photo(message: Json) -> Json:
    """The table, and the picture as it was read, since browsers cannot show every format."""
    return {"table": table_view(_read(message)), "preview": message["photo"].pixels}


REQUESTS = {
    "analyse": lambda message: _read(message).to_dict(),
    "photo": photo,
    "table": lambda message: table_view(table_from(message)),
}
