"""The tiles of maps. They are kept among the pictures, without a name, so backups and limits cover them too."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial

from PIL import Image

from shadowtable.engine.model.maps import Site
from shadowtable.files.pictures import Picture
from shadowtable.files.tiles import SIDE, Pixels, Tile, cut, joined
from shadowtable.store import campaigns, models, pictures
from shadowtable.store.locks import taking_turns, writing
from shadowtable.store.models import Campaign

AT_A_TIME = 4


def importing(campaign: Campaign) -> AbstractContextManager[None]:
    """Held from a map's first tile until a command names it, so that it is not taken for a stray."""
    return taking_turns(f"importing {campaign.id}")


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


def discard_strays(campaign: Campaign) -> None:
    """Those of maps that no scene has, not even in the bin, and that no undo can bring back."""
    # The corner of any level, as a crash may have cut short the storing or the discarding.
    corners = pictures.of(campaign).filter(key__endswith="-0-0").values_list("key", flat=True)
    if keys := {each.rsplit("-", len(Tile._fields))[0] for each in corners}:
        state = campaigns.load(campaign)
        binned = models.Note.objects.filter(campaign=campaign, deleted=True).values_list("data", flat=True)
        named = repr([state.document, list(binned), [each.patches for each in state.history]])
        for key in keys:
            if key not in named:
                discard(campaign, key)


def _key(key: str, tile: Tile) -> str:
    return "-".join(map(str, (key, *tile)))


def _store(rows: list[models.Picture]) -> None:
    with writing():
        models.Picture.objects.bulk_create(rows)
    rows.clear()
