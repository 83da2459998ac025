"""Short cuts for the tests of X.07's legwork and matrix."""

from dataclasses import replace

from shadowtable.campaign.state import State, to_document
from shadowtable.engine.content.settings import Pick
from shadowtable.rulesets.x07.core import cover
from tests.support.table import Table


def options(table, action, actor, field, **values):
    fields = table.form(action, actor, **values).form.fields
    return list(next(each for each in fields if each.name == field).options.values())


def cover_of(table, who, realm):
    return cover.current(table.world, table[who], cover.Realm(realm))


def carrying(table, who, kind, key, level=1):
    """The same table, on which someone has one more thing."""
    owner = table[who]
    owner = replace(owner, build=replace(owner.build, picks=(*owner.build.picks, Pick(kind, key, level))))
    world = replace(table.world, characters={**table.world.characters, owner.id: owner})
    return Table(state=State.of("x07", to_document("x07", replace(table.state.game, world=world)), []))
