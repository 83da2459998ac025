"""What follows the commands in a backup: a line for each note, version, showing, remark and picture.

A picture's bytes come after its line. Only one picture is ever in memory.
"""

import gzip
from collections.abc import Iterator
from functools import partial
from io import BufferedIOBase
from itertools import chain
from tempfile import SpooledTemporaryFile
from typing import IO, Annotated, Any, Literal

from django.db.models import Max, QuerySet
from pydantic import AwareDatetime, BaseModel, Field, TypeAdapter

from shadowtable.campaign.envelope import MEGABYTE
from shadowtable.errors import InputError
from shadowtable.files.pictures import LARGE, Format, Picture
from shadowtable.runs.for_players import cleaned
from shadowtable.runs.notes import Key, KeyOrNone, Note, Text, Title
from shadowtable.store import models, notes, pictures
from shadowtable.store.locks import writing
from shadowtable.store.models import Campaign

AT_A_TIME = 20
LONGEST = 64 * MEGABYTE  # Of a line, or a picture.

Size = Annotated[int, Field(ge=1, le=LONGEST)]
Side = Annotated[int, Field(ge=1, le=LARGE)]


class _Note(Note):
    line: Literal["note"] = "note"
    edited: AwareDatetime


class _Version(BaseModel):
    line: Literal["version"] = "version"
    note__key: Key
    text: Text
    written: AwareDatetime
    replaced: AwareDatetime


class _Showing(BaseModel):
    line: Literal["showing"] = "showing"
    note: Key
    passage: KeyOrNone
    audience: Annotated[Text, Field(min_length=1, max_length=40)]
    title: Title
    html: Text
    pictures: list[Key]
    at: AwareDatetime


class _Remark(BaseModel):
    line: Literal["remark"] = "remark"
    key: Key
    at: Annotated[int, Field(ge=0, lt=10**13)]
    speaker: Annotated[Text, Field(max_length=40)]
    name: Text
    to: Annotated[Text, Field(max_length=40)]
    to_name: Text
    text: Text
    clock: Annotated[int, Field(ge=0, lt=10**14)]
    calendar: Annotated[int, Field(ge=0, lt=10**14)]


class _Picture(BaseModel):
    line: Literal["picture"] = "picture"
    key: Key
    run: KeyOrNone
    name: Annotated[Text, Field(max_length=200)]
    format: Format
    width: Side
    height: Side
    sizes: tuple[Size, Size | Literal[0]]  # Of itself, and of its face, which a map's tile lacks.


_Line = _Note | _Version | _Showing | _Remark | _Picture
_LINE: TypeAdapter[_Line] = TypeAdapter(Annotated[_Line, Field(discriminator="line")])


def written(campaign: Campaign) -> Iterator[bytes]:
    """Gzip members, which read as one file.

    The prose is copied at once. Pictures never change, so those that there are now are read as they are wanted.
    """
    prose = SpooledTemporaryFile(LONGEST)  # noqa: SIM115
    for piece in _prose(campaign):  # `writelines` would hold all of it in memory first.
        prose.write(piece)
    last = pictures.of(campaign).aggregate(last=Max("id"))["last"] or 0
    return chain(_read_back(prose), _pictures(pictures.of(campaign).filter(id__lte=last)))


def _read_back(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(partial(file.read, MEGABYTE), b"")


def _prose(campaign: Campaign) -> Iterator[bytes]:
    tables: dict[type[BaseModel], QuerySet[Any]] = {
        _Note: models.Note.objects.filter(campaign=campaign),
        _Version: models.Version.objects.filter(note__campaign=campaign),
        _Showing: models.Showing.objects.filter(campaign=campaign),
        _Remark: models.Remark.objects.filter(campaign=campaign),
    }
    for kind, rows in tables.items():
        for some in _batches(rows, [name for name in kind.model_fields if name != "line"], AT_A_TIME):
            yield gzip.compress(b"".join(_line(kind(**each)) for each in some), 6)


def _pictures(rows: QuerySet[models.Picture]) -> Iterator[bytes]:
    columns = ["key", "run", "name", "format", "width", "height", "content", "face"]
    for (each,) in _batches(rows, columns, 1):
        content, face = bytes(each["content"]), bytes(each["face"])
        line = _line(_Picture(**each, sizes=(len(content), len(face))))
        yield gzip.compress(line + b"\n" + content + face, 0)  # It is compressed already.


def restore(campaign: Campaign, file: BufferedIOBase) -> None:
    rows: list[Any] = []
    ids: dict[str, models.Note] = {}
    while text := file.readline(LONGEST):
        match line := _LINE.validate_json(text):
            case _Note():
                rows.append(row := notes.row(campaign, Note(**dict(line))))
                row.edited, ids[line.key] = line.edited, row
            case _Version() if line.note__key in ids:
                told = line.model_dump(exclude={"line", "note__key"})
                rows.append(models.Version(note=ids[line.note__key], **told))
            case _Showing():
                told = line.model_dump(exclude={"line"}) | {"html": cleaned(line.html)}
                rows.append(models.Showing(campaign=campaign, **told))
            case _Remark():
                rows.append(models.Remark(campaign=campaign, **line.model_dump(exclude={"line"})))
            case _Picture():
                content, face = map(file.read, line.sizes)
                if (len(content), len(face)) != line.sizes or file.read(1) not in (b"", b"\n"):
                    raise InputError("This backup is damaged: one of its pictures is cut short.")
                picture = Picture(line.name, line.format, line.width, line.height, content, face)
                rows.append(pictures.row(campaign, line.key, line.run, line.name, picture))
        if len(rows) >= AT_A_TIME or isinstance(line, _Picture):
            _store(rows)
    _store(rows)


def _batches(rows: QuerySet[Any], columns: list[str], size: int) -> Iterator[list[dict[str, Any]]]:
    """Each by a query of its own, as the next may be asked for on another thread."""
    last = 0
    while some := list(rows.filter(id__gt=last).order_by("id").values("id", *columns)[:size]):
        last = some[-1]["id"]
        yield some


def _line(line: BaseModel) -> bytes:
    return b"\n" + line.model_dump_json().encode()


def _store(rows: list[Any]) -> None:
    with writing():
        for row in rows:
            row.save()
    for row in rows:  # Versions still need their notes' ids, but not their text.
        row.text = row.folded = ""
    rows.clear()
