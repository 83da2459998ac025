"""Many files that come in as one: a zip, a folder, or what a browser sends of a folder."""

import re
import zlib
from collections.abc import Callable, Iterable
from functools import partial
from itertools import accumulate, islice
from pathlib import Path
from typing import IO, Annotated, NamedTuple
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from pydantic import Field, TypeAdapter

from shadowtable.campaign import envelope
from shadowtable.campaign.envelope import MAX_RUN, MEGABYTE
from shadowtable.errors import InputError

MAX_FILES = 20_000
_CLIMBS_OUT = re.compile(r"^/|^[a-zA-Z]:/|(^|/)\.\.(/|$)")
_HOUSEKEEPING = re.compile(r"(^|/)(\.[^/.][^/]*|__MACOSX|Thumbs\.db|desktop\.ini)(/|$)")
_LISTING = TypeAdapter(list[tuple[str, Annotated[int, Field(ge=0)]]])


class Member(NamedTuple):
    path: str
    size: int
    fetch: Callable[[], bytes]

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    def read(self) -> bytes:
        try:
            return self.fetch()
        except (OSError, EOFError, BadZipFile, RuntimeError, ValueError, zlib.error):
            raise InputError(
                f"{self.path} is damaged, locked or packed in a way that cannot be read."
            ) from None


def in_file(name: str, file: IO[bytes]) -> list[Member]:
    """A zip, or a single note."""
    if name.lower().endswith((".md", ".markdown")):
        content = envelope.read_at_most(file)
        return _checked([Member(name, len(content), lambda: content)])
    try:
        zipped = ZipFile(file, metadata_encoding="utf-8")  # macOS writes it without saying so.
    except UnicodeDecodeError:
        raise InputError(f"The names of the files in {name} are not UTF-8. Import the folder itself.") from None
    except (BadZipFile, OSError, ValueError, NotImplementedError):
        raise InputError(f"{name} is not a whole zip, nor a Markdown file.") from None
    files = (each for each in zipped.infolist() if not each.filename.endswith(("/", "\\")))
    return _checked(Member(each.filename, each.file_size, partial(_unzipped, zipped, each)) for each in files)


def in_folder(folder: Path) -> list[Member]:
    """Links to other places are not followed."""
    files = (each for each in folder.rglob("*") if each.is_file() and not each.is_symlink())
    return _checked(
        Member(each.relative_to(folder).as_posix(), each.stat().st_size, each.read_bytes) for each in files
    )


def end_to_end(listing: bytes, file: IO[bytes]) -> list[Member]:
    """`listing` has the path and size of each, as JSON."""

    def fetch(start: int, size: int) -> bytes:
        file.seek(start)
        return file.read(size)

    with envelope.checking("folder"):
        listed = _LISTING.validate_json(listing)
    starts = accumulate((size for _path, size in listed), initial=0)
    return _checked(
        Member(path, size, partial(fetch, at, size)) for (path, size), at in zip(listed, starts, strict=False)
    )


def _unzipped(zipped: ZipFile, member: ZipInfo) -> bytes:
    # Python sets no bound on what the others unpack to.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise BadZipFile
    with zipped.open(member) as file:
        return file.read(member.file_size + 1)


def _checked(members: Iterable[Member]) -> list[Member]:
    def kept(member: Member) -> bool:
        if _CLIMBS_OUT.search(member.path):
            raise InputError(f"The path {member.path[:200]} leads out of its folder, so nothing was imported.")
        return not _HOUSEKEEPING.search(member.path)

    tidy = (each._replace(path=_tidy(each.path)) for each in members)
    found = list(islice(filter(kept, tidy), MAX_FILES + 1))
    if len(found) > MAX_FILES or sum(each.size for each in found) > MAX_RUN:
        raise InputError(f"A run is at most {MAX_FILES:,} files, and {MAX_RUN // MEGABYTE:,} MB unpacked.")
    return sorted(found, key=_as_people_sort)


def _tidy(path: str) -> str:
    return normalize("NFC", path.encode(errors="replace").decode()).replace("\\", "/").removeprefix("./")


def _as_people_sort(member: Member) -> tuple[int, str]:
    """The topmost first, and 2 before 10."""
    return member.path.count("/"), re.sub(r"\d+", lambda digits: digits[0].zfill(12), member.path.casefold())
