"""Which players have a page open, at this process. Only the GM is shown it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from shadowtable.store import seats

# By a seat's token. One that has no page left stays, as someone who has dropped out.
_pages: defaultdict[str, Counter[str]] = defaultdict(Counter)


@contextmanager
def page_open(campaign_id: str, token: str) -> Iterator[None]:
    _pages[campaign_id][token] += 1
    try:
        yield
    finally:
        _pages[campaign_id][token] -= 1


def of(campaign_id: str) -> dict[str, bool]:
    """For each character whose player has been here since the start, whether they still are."""
    pages = _pages[campaign_id]
    return {
        character: pages[token] > 0 for token, character in seats.tokens(campaign_id).items() if token in pages
    }
