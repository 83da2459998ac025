"""Magicians and hackers for an SR6 table, and dice written as a run of digits."""

from dataclasses import replace

from shadowtable.campaign.founding import beginning_with
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.world import Stance
from shadowtable.rulesets.sr6.build import Talent
from tests.support.sr6 import PLAIN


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
