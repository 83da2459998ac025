"""A small warehouse, 30 m by 12, with an office in its far corner, and tables that play on it."""

from copy import copy

from shadowtable.campaign.actions import encounters, maps
from shadowtable.campaign.commands import Prepared
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.maps import Site
from shadowtable.geometry.layout import Layout
from shadowtable.geometry.shapes import Obstacle, Point, Segment
from tests.support.dice import LoadedDice
from tests.support.table import Table

WAREHOUSE = Layout(
    30,
    12,
    walls=(Segment(22, 0, 22, 5), Segment(22, 5, 25, 5), Segment(26, 5, 30, 5)),
    doors=(Segment(25, 5, 26, 5),),
    windows=(Segment(4, 11, 8, 11),),
    obstacles=(Obstacle(14, 2, 15, 4), Obstacle(14, 8, 15, 10, high=True)),
)
THE_FIVE = ["x07", "minced", "sr2", "sr6", "d20"]
SITE = Site("warehouse", WAREHOUSE, Point(3, 6))
OFFICE = Point(27, 2)


class MappedTable(Table):
    """The demo campaign, with the warehouse on the table."""

    def __init__(self, system="x07", site=SITE):
        super().__init__(system, then_random=True)
        self.send(Prepared(maps.putting(site)))

    def again(self):
        """Another table that goes on from here, with fresh dice."""
        table = copy(self)
        table.dice = LoadedDice(then_random=True)
        return table

    @property
    def party(self):
        return [each for each in self.world.characters.values() if each.playable]

    @property
    def foes(self):
        return [each for each in self.world.characters.values() if each.npc]

    def place(self, who):
        return self.world.map.places[who.id]

    def put(self, who, x, y):
        self.act("move-token", who.id, x=x, y=y, free=True)
        self.answer_everything()

    def bring_foes(self, hidden=False):
        """Unless they are `hidden`, the party has met them all, wherever they stand."""
        self.act("place-encounter", hidden=hidden)
        if not hidden and any(each.hidden for each in self.foes):
            self.act("show-npcs", seen=[each.id for each in self.foes])
        return self.foes

    def fight_until(self, who):
        if not self.world.fight:
            self.act("start-fight")
            self.answer_everything()
        while self.world.fight.current != who.id:
            self.act("next-turn")
            self.answer_everything()


def with_its_map(system):
    """The demo, whose first encounter has the warehouse: two foes in the office, and the rest behind crates."""
    table = Table(system, then_random=True)
    key, saved = next(iter(table.world.encounters.items()))
    posts = [OFFICE, Point(24, 2), *(Point(x, y) for x in (16, 18, 20) for y in (3, 9, 6))]
    npcs = tuple(replace(each, post=post) for each, post in zip(saved.npcs, posts, strict=False))
    table.send(Prepared(encounters.replacing("Saved", {key: replace(saved, npcs=npcs, site=SITE)})))
    return table
