from shadowtable.engine.model.frozen import replace
from shadowtable.engine.system.builder import Budget, Builder, Review, Step
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Cast, Demo, Ratings
from shadowtable.engine.system.widgets import Item, Section
from tests.brawl import stats
from tests.brawl.settings import Build
from tests.brawl.state import Character

MOST_BRAWN = 8


def ask_brawn(ask, _world, who):
    return replace(who, build=Build(brawn=ask.number("brawn", "Brawn", 1, 12, who.build.brawn)))


class Gym(Builder):
    steps = (Step("brawn", "Brawn", ask_brawn),)

    def blank(self, world):
        return Character(name="", build=Build())

    def review(self, world, character):
        brawn = character.build.brawn
        return Review([Budget("Brawn", brawn, MOST_BRAWN)], ["Too much Brawn."] * (brawn > MOST_BRAWN))

    def figures(self, world, character):
        brawn = stats.of(world, character).brawn
        return [Item("Brawn", str(brawn.value), explained=brawn)]

    def starting_money(self, world, character):
        return 0


def opponent(ask, world):
    row = ask.row("stock", "Who", world.settings.opponents.values())
    return Character(name=ask.name("name", "Name", row.name), build=row.build)


BUILDER = Gym()
CHAPTER = Chapter(sheet=lambda world, who: [Section("Pools", tuple(BUILDER.figures(world, who)))])
CAST = Cast(
    opponent=opponent,
    demos={"bar": Demo("Closing time", {"drunk": 3, "bouncer": 1})},
    ratings=lambda _, who: Ratings("human", {"brawn": who.build.brawn}, {}),
)
