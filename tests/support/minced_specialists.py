"""Minced's magicians, deckers and riggers, with 4 in every attribute so that pools are easy to follow."""

from dataclasses import replace
from itertools import chain

from shadowtable.campaign.commands import Reply
from shadowtable.campaign.founding import beginning_with
from shadowtable.campaign.table import execute
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.seats import GM
from shadowtable.rulesets.minced.build import Build, Talent
from shadowtable.rulesets.minced.state import Character, World
from shadowtable.rulesets.minced.vocabulary import ATTRIBUTES
from tests.support.mentions import unowned_mentions
from tests.support.table import Table


class Brisk(Table):
    """Whoever is asked to defend rolls at once, with the next of the scripted dice."""

    def send(self, command, by=None, dice=()):
        self.dice.script = list(chain.from_iterable(dice))
        self._execute(self.seat(by), command)
        while self.prompts:
            waiting = next(iter(self.state.game.paused))
            self._execute(GM, Reply(waiting=waiting, prompt=self.prompts[0].key, how="keep"))
        assert not self.dice.script, f"These faces were never rolled: {self.dice.script}"

    def _execute(self, seat, command):
        before, self.state = self.state, execute(self.state, seat, command, self.dice)
        assert not (faults := unowned_mentions(before, self.state)), faults


def quality(key, level=1, option=""):
    return Pick("qualities", key, level, option)


def person(name, *picks, npc=False, talent=Talent.MUNDANE, build=None, **ratings):
    attributes = {key: ratings.pop(key, 4) for key in ATTRIBUTES}
    made = Build(
        metatype="human", talent=talent, attributes=attributes, skills=ratings, picks=picks, **build or {}
    )
    return Character(id=name.lower(), name=name, npc=npc, build=made, keeps_rolls=True, karma=20, nuyen=10_000)


def mage(*picks, name="Mage", spells=("armor-1", "acid-stream", "mana-bolt", "flame", "heal"), **ratings):
    """Force Potency 9, and 8 dice."""
    ratings = {"talent": Talent.MAGICIAN, "spellcasting": 4, "spirit_summoning": 4} | ratings
    return person(name, *(Pick("spells", key) for key in spells), *picks, **ratings)


def decker(*picks, name="Decker", **ratings):
    """8 dice in every Matrix action, and a deck with 4 in everything: 300 IP."""
    kit = (Pick("gear", "cyberdeck", 4), Pick("ware", "datajack"))
    return person(name, *kit, *picks, **{"decking": 4, "cybercombat": 4, "programs": 4} | ratings)


def thug(*picks, name="Thug", **ratings):
    """An NPC with 30 HP, who dodges with 2 dice."""
    return person(name, *picks, npc=True, **{"dodge": 2} | ratings)


def table_of(*characters, **settings):
    cast = {each.id: replace(each, arrived=place) for place, each in enumerate(characters, 1)}
    return Brisk(state=beginning_with("minced", World(characters=cast, house_rules=settings)))


def start_fight(table):
    """They act in the order in which they arrived."""
    table.act("start-fight", dice=[[6 - place] for place in range(len(table.world.characters))])
    return table


def offered(table, actor):
    return {button.action for group in table.view().menu(table.id(actor)).values() for button in group}


def heard(table, by=None):
    """Every line in a seat's log."""
    return " ".join(line.text for entry, _undone in table.view(by).log for line in entry.lines)
