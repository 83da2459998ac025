"""d20 tables, set up in a line. They have the first release's figures as house rules, unless `printed`.

The demo's party, at level 3:
Bulwark, a troll: AC 15, 42 HP, Hardness 4 and 3 ballistic, threshold 23, shotgun +3.
Tracer, a human: AC 16, 31 HP, 3 ballistic, threshold 19, assault rifle +6 for 2d8+3.
Garnet, a dwarf magic-user: AC 14, 26 HP, 2 ballistic, threshold 22.
Velvet, an elf: AC 15, 24 HP, 2 ballistic, threshold 18.
A Ganger: AC 12, 16 HP, 1 ballistic, threshold 18, heavy pistol +3 for 2d6+1.
"""

from functools import cache

from shadowtable.campaign.founding import beginning_with, demo_campaign, new_campaign
from shadowtable.campaign.released_values import with_released_values
from shadowtable.engine.model.frozen import replace
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.system import SYSTEM
from tests.support.table import Table


@cache
def released(demo=True):
    world = SYSTEM.world(house_rules=with_released_values("d20", {}))
    if demo:
        samples, party = SYSTEM.samples(world), demo_campaign("d20").world.characters
        party = {key: replace(each, build=samples[key].build) for key, each in party.items()}
        party = {
            key: replace(each, nuyen=SYSTEM.builder.starting_money(world, each)) for key, each in party.items()
        }
        world = replace(world, characters=party, encounters=SYSTEM.demo_encounters(world))
    return beginning_with("d20", world)


class D20Table(Table):
    def __init__(self, state=None, printed=False, **settings):
        super().__init__("d20", state or (None if printed else released()))
        if settings:
            self.act("settings", **settings)

    def fight(self, *order, npcs=("ganger",), **figures):
        """They act in the order given, and then the other NPCs. `figures` fills in each NPC's form."""
        for stock in npcs:
            self.act("add-npcs", stock=stock, **figures)
        others = [each.name for each in self.world.characters.values() if each.npc and each.name not in order]
        order = [*order, *others]
        rolls = [
            [max(1, 20 - 8 * order.index(name))] for name in sorted(order, key=lambda name: self[name].arrived)
        ]
        self.act("start-fight", who=order, dice=rolls)
        return self

    def hp(self, name):
        return stats.hp(self.world, self[name])

    def hurt(self, name, amount, dice=(), **values):
        """Damage that Hardness does nothing against."""
        self.act("damage", name, amount=amount, dice=dice, **{"pierces": True, **values})

    def set(self, name, condition, **values):
        self.act("add-effect", name, condition=condition, **values)

    def conditions(self, name):
        return {effect.key for effect in self[name].effects}

    def die(self, action, actor, **values):
        """The d20 that a form shows."""
        return str(self.form(action, actor, **values).form.forecasts[0].dice)

    def sheet(self, name, section="Figures"):
        found = next(each for each in self.view().sheet(self.id(name)) if each.title == section)
        return {item.label: item.value for item in found.items}

    def cover_hp(self):
        return [each.hp for each in self.world.covers.values()]

    def next(self, *dice):
        self.act("next-turn", dice=dice)


class Draft(D20Table):
    """A character called "New" in the builder."""

    def __init__(
        self,
        species="human",
        career="fighter",
        level=1,
        scores=(15, 14, 13, 12, 11, 10),
        printed=False,
        **settings,
    ):
        super().__init__(new_campaign("d20") if printed else released(demo=False), **settings)
        self.act("new-character", name="New")
        self.build("species", species=species, background="corporate", favoured=["int", "cha"])
        self.build("class", **{"class": career, "level": level})
        self.build("abilities", **dict(zip(("str", "dex", "con", "int", "wis", "cha"), scores, strict=True)))

    def build(self, step, **values):
        self.act("build", "New", step=step, **values)
        return self

    def pick(self, table, *keys, **values):
        for key in keys:
            self.act("pick", "New", table=table, key=key, **values)
        return self

    def finish(self):
        self.act("finish-build", "New")
        return self

    @property
    def review(self):
        return self.state.ruleset.builder.review(self.world, self["New"])

    @property
    def allowed(self):
        return {each.label: each.allowed for each in self.review.budgets}
