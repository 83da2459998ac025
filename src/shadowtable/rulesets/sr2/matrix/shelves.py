"""Decks and programs in the builder and the shop."""

from collections.abc import Iterator

from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.content.faults import Excess, worsened
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.system.builder import Shelf, Step
from shadowtable.engine.system.widgets import Item
from shadowtable.rulesets.sr2.build import Build
from shadowtable.rulesets.sr2.matrix import decks
from shadowtable.rulesets.sr2.matrix.tables import PERSONA, Deck, Program
from shadowtable.rulesets.sr2.settings import Settings
from shadowtable.rulesets.sr2.state import Character, World
from shadowtable.rulesets.sr2.stats import Stats


def figures(deck: Deck) -> str:
    memory = f"{deck.active} Mp active, {deck.storage:,} Mp storage"
    return f"MPCP {deck.mpcp}, Hardening {deck.hardening}, {memory}, load {deck.load}, I/O {deck.io}"


def _deck_item(world: World, _who: Character, pick: Pick) -> Item:
    row: Deck = world.settings.row(pick)
    return Item(row.name, yen(row.price), f"{row.about} {figures(row)}.", origin=row.origin)


def program_item(world: World, _who: Character, pick: Pick) -> Item:
    row: Program = world.settings.row(pick)
    note = f"{row.about} {row.size(pick.level)} Mp." if row.utility else row.about
    return Item(f"{row.name} {pick.level}", yen(decks.price(world.settings, pick)), note, origin=row.origin)


def _configure(ask: Form, world: World, _who: Character, pick: Pick) -> Pick:
    levels = range(1, max(pick.level, world.settings.row(pick).levels) + 1)
    return replace(pick, level=ask.scale("level", "Rating", levels, pick.level))


def faults(settings: Settings, build: Build) -> Iterator[str]:
    if not build.picked("programs"):
        return
    own = Stats.of(settings, build.identity, ())
    if not (deck := decks.deck(own)):
        yield "Programs need a cyberdeck."
        return
    persona = {row.name: level for row, level in decks.programs(own).values() if row.role in PERSONA}
    for name, level in persona.items():
        if level > deck.mpcp:
            yield Excess(f"{name} is above the deck's MPCP.", f"program {name}", level - deck.mpcp)
    if (over := sum(persona.values()) - 3 * deck.mpcp) > 0:
        yield Excess("The four persona programs come to more than 3 times the MPCP.", "persona", over)
    if (over := decks.size(own, decks.utilities(own)) - deck.storage) > 0:
        yield Excess("The utilities do not fit in the deck's storage.", "storage", over)


def _does_not_fit(world: World, who: Character, pick: Pick) -> str:
    after = faults(world.settings, replace(who.build, picks=(*who.build.picks, pick)))
    return next(iter(worsened(faults(world.settings, who.build), after)), "")


def _another_deck(world: World, before: Character, after: Character) -> Character:
    """Burned chips stay with the old one."""
    old, new = (decks.deck(Stats.of(world.settings, each.build.identity, ())) for each in (before, after))
    return after if old is new else replace(after, persona=replace(after.persona, burned=0))


DECKS = Shelf(
    "decks",
    _deck_item,
    price=lambda world, _who, pick: world.settings.row(pick).price,
    cannot_sell=lambda _world, who, _pick: f"{who.name} must jack out first." * who.persona.jacked_in,
    traded=_another_deck,
)
PROGRAMS = Shelf(
    "programs",
    program_item,
    asks=lambda _row: True,
    configure=_configure,
    price=lambda world, _who, pick: decks.price(world.settings, pick),
    cannot_buy=_does_not_fit,
    group=lambda row: "Utilities" if row.utility else "Persona and hardware",
)
STEP: Step[World, Character] = Step("deck", "Deck and programs", shelves=[DECKS, PROGRAMS])
