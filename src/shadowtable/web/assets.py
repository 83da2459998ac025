"""Fonts and icons, served from the wheels that they come in."""

from functools import cache
from importlib.metadata import version
from importlib.resources import files
from io import BytesIO

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from filelock import FileLock
from lucide import IconDoesNotExist
from lucide.jinja import lucide
from markupsafe import Markup
from platformdirs import user_cache_path

FONTS = {
    "text": ("fontpkg_inter", "Inter[opsz,wght].ttf"),
    "display": ("fontpkg_chakra_petch", "ChakraPetch-SemiBold.ttf"),
}
# Latin with its accents, punctuation, arrows and signs. Other scripts come from the device's own fonts.
LETTERS = (*range(0x20, 0x180), *range(0x2010, 0x203B), 0x20AC, 0x2190, 0x2192, 0x2212)
KEPT = {"Cache-Control": "public, max-age=2592000"}


@cache
def icon(name: str) -> Markup:
    """For a template. The drawing itself is fetched once, and so weighs on no push."""
    return Markup('<svg class="icon" aria-hidden="true"><use href="/icons/{}.svg#i"/></svg>').format(name)


@require_safe
def icon_file(request: HttpRequest, name: str) -> HttpResponse:
    try:
        drawing = lucide(name, size=None, id="i")
    except IconDoesNotExist:
        raise Http404 from None
    svg = f'<svg xmlns="http://www.w3.org/2000/svg">{drawing}</svg>'.replace(' width="24" height="24"', "", 1)
    return HttpResponse(svg, content_type="image/svg+xml", headers=KEPT)


@require_safe
def font_file(request: HttpRequest, name: str) -> HttpResponse:
    if name not in FONTS:
        raise Http404
    return HttpResponse(_font(name), content_type="font/woff2", headers=KEPT)


@cache
def _font(name: str) -> bytes:
    """Cutting takes seconds, so the result is kept on disk."""
    package, file = FONTS[name]
    kept = user_cache_path("shadowtable", ensure_exists=True) / f"{name}-{version(package)}.woff2"
    with FileLock(kept.with_suffix(".lock")):
        if not kept.exists():
            (partial := kept.with_suffix(".partial")).write_bytes(
                _cut(files(package).joinpath(f"files/{file}").read_bytes())
            )
            partial.replace(kept)
    return kept.read_bytes()


def _cut(whole: bytes) -> bytes:
    """Inter is 860 KB whole, and 60 KB cut down."""
    from fontTools import subset

    options = subset.Options(flavor="woff2", layout_features=["kern", "tnum", "ccmp", "locl", "mark", "mkmk"])
    font, cutter, cut = subset.load_font(BytesIO(whole), options), subset.Subsetter(options), BytesIO()
    cutter.populate(unicodes=LETTERS)
    cutter.subset(font)
    subset.save_font(font, cut, options)
    return cut.getvalue()
