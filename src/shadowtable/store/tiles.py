"""The tiles of maps. They are kept among the pictures, without a name, so backups and limits cover them too."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from PIL import Image

from shadowtable.engine.model.maps import Site
from shadowtable.files.pictures import Picture
from shadowtable.files.tiles import SIDE, Pixels, Tile, cut, joined
from shadowtable.store import models, pictures
from shadowtable.store.locks import writing
from shadowtable.store.models import Campaign

AT_A_TIME = 4


@contextmanager
def keeping(campaign: Campaign, key: str, image: Image.Image | None) -> Iterator[Pixels | None]:
    """If the block fails, nothing of it stays."""
    try:
        yield _keep(campaign, key, image) if image else None
    except Exception:
        discard(campaign, key)
        raise


def _keep(campaign: Campaign, key: str, image: Image.Image) -> Pixels:
    discard(campaign, key)
    rows, room = list[models.Picture](), pictures.room(campaign)
    for tile, content in cut(image):
        pictures.check_room("that map", room := room - len(content))
        rows.append(
            pictures.row(campaign, _key(key, tile), "", "", Picture("", "png", SIDE, SIDE, content, b""))
        )
        if len(rows) == AT_A_TIME:
            _store(rows)
    _store(rows)
    return image.size


def content(campaign: Campaign, key: str, tile: Tile) -> bytes | None:
    found = pictures.content(campaign, _key(key, tile))
    return found[1] if found else None


def whole(campaign: Campaign, site: Site) -> bytes:
    assert site.pixels
    return joined(site.pixels, partial(content, campaign, site.key))


def discard(campaign: Campaign, key: str) -> None:
    found = pictures.of(campaign).filter(key__startswith=f"{key}-")
    while some := list(found.values_list("id", flat=True)[:AT_A_TIME]):
        with writing():
            found.filter(id__in=some).delete()


def _key(key: str, tile: Tile) -> str:
    return "-".join(map(str, (key, *tile)))


def _store(rows: list[models.Picture]) -> None:
    with writing():
        models.Picture.objects.bulk_create(rows)
    rows.clear()
