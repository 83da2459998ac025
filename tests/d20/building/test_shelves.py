"""The catalogues are long enough, hold no filler, and every spell and power does something."""

from shadowtable.campaign.founding import beginning_with
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.frozen import replace
from shadowtable.rulesets.d20.core.dice import damage_dice
from shadowtable.rulesets.d20.settings import Settings
from tests.support.d20 import D20Table
from tests.support.shelves import shelf_faults
from tests.support.table import Table

RULES = Settings.of({})


def test_the_shelves_are_full():
    least = {"weapons": 40, "armor": 10, "implants": 30, "gear": 40, "opponents": 40}
    assert [name for name, count in least.items() if len(getattr(RULES, name)) < count] == []
    assert sum(each.origin == "base game" for each in RULES.spells.values()) >= 40
    assert {each.build.first_class for each in RULES.samples.values()} == set(RULES.classes)


def test_no_row_is_filler():
    def damage(row):
        return damage_dice(row.damage).span[0] + damage_dice(row.damage).span[-1]

    high = (damage, "normal_range", "long_range", "rounds", "accuracy", "autofire", "burst", "rending")
    alike = ("group", "harm", "on_a_hit", "radius", "thrown", "finesse", "two_handed", "versatile", "built_in")
    assert shelf_faults(RULES.weapons, high=high, low=("price", "weight"), same=alike) == []
    assert shelf_faults(RULES.implants, high=("modifiers", "levels"), low=("price", "strain")) == []
    assert (
        shelf_faults(
            RULES.gear,
            high=("modifiers",),
            low=("price", "weight"),
            same=("powers", lambda row: row.box and row.key),
        )
        == []
    )


def test_every_spell_and_power_changes_someone_or_says_what_it_did():
    start = D20Table(printed=True)
    start.act("add-npcs", hp=500)
    start.hurt("Tracer", 5)
    start.hurt("Velvet", start.hp("Velvet"))
    start.act("add-npcs", name="Corpse")
    start.hurt("Corpse", 99)
    start.set("Garnet", "poisoned")
    gifts = [key for key, each in RULES.powers.items() if each.on != "vehicle"]
    picks = (
        *(Pick("spells", key) for key in RULES.spells),
        Pick("talents", "all", own={"name": "All", "powers": gifts}),
    )
    garnet = replace(start["Garnet"], build=replace(start["Garnet"].build, picks=picks))
    state = beginning_with(
        "d20", replace(start.world, characters={**start.world.characters, garnet.id: garnet})
    )
    uses = [*(("cast", "spell", key) for key in RULES.spells), *(("use", "power", key) for key in gifts)]
    for action, field, key in uses:
        table = Table(state=state, then_random=True)
        table.dice.seed(1)
        table.act(
            action,
            "Garnet",
            **{field: key},
            caught=["Ganger"],
            targets=["Bulwark" if "heal" not in key else "Tracer"],
        )
        table.answer_everything()
        assert any(line.verdict for line in table.entry.lines), key
