"""An SR6 table with two plain characters whose pools are easy to follow."""

from dataclasses import replace

from shadowtable.campaign.founding import beginning_with
from shadowtable.engine.content.settings import Pick
from shadowtable.rulesets.sr6.build import Build, Talent
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.vocabulary import EIGHT, SKILLS
from tests.support.dice import successes
from tests.support.table import Table

WEAPONS = (
    "ares-predator-vi",
    "ak-97",
    "katana",
    "bow",
    "flamethrower",
    "acid-sprayer",
    "cryo-projector",
    "stun-baton",
)
KIT = (
    *(Pick("weapons", key) for key in WEAPONS),
    *(Pick("gear", key) for key in ("medkit", "trauma-patch", "antidote-patch", "neutralizer")),
    Pick("armor", "armor-jacket"),
    Pick("devices", "commlink"),
    Pick("spells", "ice-spear"),
)
# Every attribute and skill is 4: pools of 8, a soak of 4, monitors of 10, Armor 4 and Defense Rating 8.
PLAIN = Build(
    talent=Talent.MAGICIAN,
    attributes=dict.fromkeys((*EIGHT, "edge", "magic"), 4),
    skills=dict.fromkeys(SKILLS, 4),
    picks=KIT,
)
BOUGHT_REST = {"rest_buys_hits": True}  # The house rule under which rest rolls no dice.


class Sr6Table(Table):
    """Ann and Cal are players, and Bob is an NPC."""

    def __init__(self, house_rules=None, **builds):
        cast = {
            name.lower(): Character(
                id=name.lower(),
                name=name,
                arrived=place,
                npc=name == "Bob",
                nuyen=1000,
                started=True,
                build=replace(PLAIN, **builds.get(name.lower(), {})),
            )
            for place, name in enumerate(("Ann", "Bob", "Cal"))
        }
        super().__init__(state=beginning_with("sr6", World(characters=cast, house_rules=house_rules or {})))

    def fight(self, ann=6, bob=4, cal=1):
        """Each has 8 + the die."""
        self.act("start-fight", dice=[[ann], [bob], [cal]])
        return self

    def give(self, who, status, dice=(), **values):
        self.act("add-effect", who, condition=status, dice=dice, **values)

    def statuses(self, who):
        return [effect.name for effect in self[who].effects]

    def boxes(self, who):
        return self[who].monitor.physical, self[who].monitor.stun

    def edge(self, who):
        return next(
            track.marked for track in self.view().figure(self.id(who)).glance.tracks if track.key == "edge"
        )

    def pool(self, who, test, **values):
        return self._dice(self.form("test", who, test=test, **values))

    def attack_pool(self, who, **values):
        return self._dice(self.form("attack", who, **values))

    def items(self, who):
        """Their sheet, by label."""
        return {item.label: item for section in self.view().sheet(self.id(who)) for item in section.items}

    def verdicts(self):
        return [line.verdict for line in self.entry.lines if line.verdict]

    def left(self, who):
        return self.view().figure(self.id(who)).place.note

    def order(self):
        return [(figure.name, figure.place.score) for figure in self.view().figures]

    def end_round(self, *dice):
        while sum(not (each.place.done or each.glance.out) for each in self.view().figures if each.place) > 1:
            self.act("next-turn")
        self.act("next-turn", dice=dice)

    def shoot(self, hits, held=0, soaked=0, *, pool=8, defense=8, soak=4, **values):
        """Ann attacks Bob."""
        dice = [successes(hits, pool), successes(held, defense), *[successes(soaked, soak)] * (hits >= held)]
        self.act("attack", "Ann", target="Bob", dice=dice, **values)

    def defense_against(self, **values):
        """The dice with which Bob would defend against Ann."""
        trial = Table(state=self.state, then_random=True)
        trial.act("attack", "Ann", target="Bob", dice=[[5]], **values)
        return sum(len(card.dice) for card in trial.entry.cards if card.title == "Defense")

    def _dice(self, preview):
        return len(preview.form.forecasts[0].dice.sides)
