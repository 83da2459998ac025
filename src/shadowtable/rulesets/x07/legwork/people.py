"""Who can do legwork, and those they meet who have no place on the table."""

from shadowtable.rulesets.x07.build import Build, Kind
from shadowtable.rulesets.x07.combat import costs
from shadowtable.rulesets.x07.state import Character, World

LEVELS = range(1, 8)


def can_talk(world: World, who: Character) -> bool:
    return costs.able(world, who) and (who.kind.living or who.kind is Kind.SPIRIT)


def stranger(name: str, level: int, kind: Kind = Kind.LEVELLED) -> Character:
    """A clerk, a patrol or a camera that is needed for one roll. It is known again by its name."""
    return Character(id=f"stranger {name.casefold()}", name=name, npc=True, build=Build(kind, level=level))
