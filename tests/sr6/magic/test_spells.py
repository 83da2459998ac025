"""Every spell of the catalogue, cast with Magic 5 and 6 hits, against no hits at all."""

import pytest

from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.magic.pools import astral_rating
from shadowtable.rulesets.sr6.settings import Settings
from tests.support.dice import successes
from tests.support.sr6 import Sr6Table
from tests.support.sr6_specialists import NO_DRAIN, built, mage
from tests.support.table import Table

SPELLS = Settings.of({}).spells
BOB, CAL, BEARER = {"target": "Bob"}, {"target": "Cal"}, {"bearer": "Cal"}
AILMENTS = {
    "cooling-heal": "burning",
    "warming-heal": "chilled",
    "cleansing-heal": "corrosive",
    "antidote": "poisoned",
}


def harm(table):
    return table.boxes("Bob"), {*table.statuses("Bob")} - {"Bleeding", "Prone"}


def health(table):
    return table.boxes("Cal")[0], table["Cal"].monitor.overflow, table.statuses("Cal")


def pool(who, test):
    return lambda table: table.pool(who, test)


def rating(of, who="Cal"):
    return lambda table: of(table.world, table[who]).value


def needed(action, **values):
    """The hits that Bob's test would take."""

    def probe(table):
        if action not in [each.key for each in table.view().actions("bob")]:
            return []
        return [key for each in table.form(action, "Bob", **values).form.forecasts for key in each.chances]

    return probe


def told(text):
    return lambda table: any(text in line.text for entry, _ in table.view().log for line in entry.lines), True


def shot(table):
    return table.form("attack", "Bob", target="Cal", weapon="ak-97").form.notes[0].split()[0]


def resistance(table):
    trial = Table(state=table.state, then_random=True)
    trial.act("cast", "Bob", target="Cal", dice=[[5]])
    return next(
        len(card.dice) for entry, _ in trial.view().log for card in entry.cards if card.title == "Defense"
    )


def obeys(table):
    if "direct" in [each.key for each in table.view().actions("ann")]:
        table.act("direct", "Ann", order="prone")
    return "Prone" in table.statuses("Bob")


def held_to_the_body(table):
    try:
        table.act("project", "Bob")
    except IllegalError:
        return True
    table.undo()
    return False


SIX = ["At least 6 hits"]
# By spells: the form's values, what the rules read or the log tells, and what that comes to.
OUTCOMES = {
    "flamestrike fireball": (BOB, harm, ((9, 0), {"Burning 6"})),
    "acid-stream toxic-wave": (BOB, harm, ((9, 0), {"Corrosive 6"})),
    "ice-spear ice-storm": (BOB, harm, ((9, 0), {"Chilled"})),
    "lightning-bolt lightning-ball": (BOB, harm, ((9, 0), {"Zapped"})),
    "clout blast": (BOB, harm, ((0, 9), set())),
    "manabolt manaball powerbolt powerball": (BOB, harm, ((6, 0), set())),
    "stunbolt stunball": (BOB, harm, ((0, 6), set())),
    "analyze-device analyze-magic": (BEARER, *told("The GM tells its moods and workings.")),
    "analyze-truth": (BEARER | BOB, *told("The GM tells its moods and workings.")),
    "detect-life detect-enemies clairvoyance clairaudience": (
        BEARER,
        *told("Bob: human, unhurt, hostile, Awakened."),
    ),
    "detect-magic": (BEARER, *told("Bob: human, Armor, hostile, Awakened.")),
    "mindlink": (BEARER, *told("talks with the caster out to 11 m")),
    "mind-probe": (BOB, *told("The GM tells even what is buried in their mind.")),
    "heal cooling-heal warming-heal cleansing-heal": (CAL, health, (5, 0, [])),
    "stabilize": (CAL, health, (10, 0, [])),
    "antidote": (CAL, health, (0, 0, [])),
    "resist-pain": (CAL, pool("Cal", "firearms"), 8),
    "increase-attribute": (CAL | {"attribute": "agility"}, pool("Cal", "firearms"), 12),
    "increase-reflexes": (CAL, rating(lambda world, who: stats.of(world, who).initiative_dice), 5),
    "decrease-attribute": (BOB | {"attribute": "agility"}, pool("Bob", "firearms"), 5),
    "agony": (BOB, pool("Bob", "firearms"), 4),
    "confusion chaos": (BOB, pool("Bob", "firearms"), 2),
    "haze": (BOB, held_to_the_body, True),
    "invisibility hush": (CAL, needed("notice"), SIX),
    "improved-invisibility silence sensor-sneak": (CAL, needed("notice", sensor=True), SIX),
    "mask physical-mask": (CAL, needed("see-through"), SIX),
    "phantasm trid-phantasm": ({}, needed("see-through"), SIX),
    "armor elemental-armor combat-sense": (CAL, rating(stats.defense_rating), 14),
    "mystic-armor": (CAL, rating(astral_rating), 10),
    "vehicle-armor": (
        {"target": "Drone"},
        lambda table: stats.added(stats.of(table.world, table["Drone"]), "hardened"),
        6,
    ),
    "control-actions control-thoughts": (BOB, obeys, True),
    "darkness": ({"also": "Bob"}, pool("Bob", "perception"), 0),
    "light": ({"also": "Cal"}, pool("Cal", "perception"), 8),
    "thunder": ({"also": "Bob"}, pool("Bob", "listening"), 0),
    "physical-barrier strengthen-wall": ({"also": "Cal"}, shot, "0P"),
    "mana-barrier": ({"also": "Cal"}, resistance, 8 + 11),
    "levitate": (CAL, *told("floats, with up to 300 kg")),
    "animate-metal animate-plastic animate-stone animate-wood": ({}, *told("animates 3 m³")),
    "shape-metal shape-plastic shape-stone shape-wood": ({}, *told("shapes 6 m³")),
    "fling": ({}, *told("hurled with a force of 6")),
    "focus-burst overclock": ({}, *told("is driven by 6")),
}
OUTCOME = {key: outcome for keys, outcome in OUTCOMES.items() for key in keys.split()}


def in_need_of(spell):
    """A table at which the spell has something to work on."""
    bobs = {"light": "darkness", "detect-magic": "armor"}.get(spell.key)
    table = mage(spell.key, **({"bob": built(f"spells {bobs}")} if bobs else {}))
    if bobs:
        aim = {"also": "Cal"} if bobs == "darkness" else BOB
        table.act("cast", "Bob", **aim, dice=[successes(2, 8), NO_DRAIN])
    if spell.procedure in ("heal", "stabilize"):
        table.act("mark", "Cal", track="physical", marked=10)
        table.act("mark", "Cal", track="overflow", marked=2)
    if spell.key in AILMENTS:
        table.give("Cal", AILMENTS[spell.key])
    if spell.key == "resist-pain":
        table.act("mark", "Cal", track="stun", marked=6)
    if spell.key == "vehicle-armor":
        table.act("add-vehicle")
        table.act("rename", [*table.world.characters][-1], name="Drone")
    return table


def test_the_catalogue_has_the_73_spells_and_haze():
    assert (len(SPELLS), OUTCOME.keys()) == (74, SPELLS.keys())


@pytest.mark.parametrize("spell", SPELLS.values(), ids=list(SPELLS))
def test_every_spell_lands(spell):
    table, (values, probe, outcome) = in_need_of(spell), OUTCOME[spell.key]
    assert probe(table) != outcome
    touch = [5] + [2] * 15 if spell.touch and spell.procedure == "afflict" else []
    table.dice.ahead = [*touch, *successes(6, 11), *[2] * 60]
    table.act("cast", "Ann", **values)
    table.dice.ahead = []
    assert probe(table) == outcome
    assert sum(table.boxes("Ann")) >= spell.drain
    assert any(each.startswith(f"Sustaining {spell.name}") for each in table.statuses("Ann")) == spell.lasts


@pytest.mark.parametrize(("resisted", "boxes"), [(2, (0, 3)), (0, (5, 0))])
def test_a_spell_and_its_drain(resisted, boxes):
    table = Sr6Table()
    table.act(
        "cast",
        "Ann",
        target="Bob",
        dice=[successes(3, 8), successes(1, 8), successes(1, 4), successes(resisted, 8)],
    )
    assert (table.boxes("Bob"), table.statuses("Bob"), table.boxes("Ann")) == ((3, 0), ["Chilled"], boxes)
