"""Magicians and hackers for an SR6 table, and dice written as a run of digits."""

from dataclasses import replace

from shadowtable.campaign.actions import maps
from shadowtable.campaign.commands import Prepared
from shadowtable.campaign.founding import beginning_with
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.world import Stance
from shadowtable.rulesets.sr6.build import Talent
from tests.support.dice import successes
from tests.support.maps import SITE
from tests.support.sr6 import PLAIN, Sr6Table

NO_DRAIN = successes(8, 8)


def faces(*runs):
    return [[int(digit) for digit in run] for run in runs]


def built(*picks, talent=Talent.MAGICIAN, tradition="logic", **ratings):
    """The plain character, with these ratings and nothing but these picks, such as "spells heal"."""
    skills = {name: ratings.pop(name) for name in list(ratings) if name in PLAIN.skills}
    return {
        "talent": talent,
        "tradition": tradition,
        "attributes": {**PLAIN.attributes, **ratings},
        "skills": {**PLAIN.skills, **skills},
        "picks": tuple(Pick(*each.split()) if isinstance(each, str) else each for each in picks),
    }


def gm_plays(table, *names):
    """As NPCs, who roll without being asked."""
    changed = {table.id(name): replace(table[name], npc=True, stance=Stance.ALLY) for name in names}
    table.state = beginning_with("sr6", replace(table.world, characters={**table.world.characters, **changed}))
    return table


def mage(*spells, more=(), played=False, **others):
    """Ann casts with 11 dice and resists Drain with 8. Unless she is `played`, nobody is asked to roll."""
    table = Sr6Table(ann=built(*(f"spells {key}" for key in spells), *more, magic=5, sorcery=6), **others)
    return table if played else gm_plays(table, "Ann", "Cal")


def in_the_warehouse(table, **places):
    table.send(Prepared(maps.putting(SITE)))
    for who, (x, y) in places.items():
        table.act("move-token", who, x=x, y=y, free=True)
    return table
