"""Spells, drain, conjuring and banishing."""

from dataclasses import dataclass
from math import comb
from random import Random

from shadowtable.dice.exploding import explode
from shadowtable.dice.roll import Faces, Weights
from shadowtable.rulesets.sr2.combat.rules import Hit
from shadowtable.rulesets.sr2.core.dice import Exploding, Result, chance_per_die
from shadowtable.rulesets.sr2.health import rules as health
from shadowtable.rulesets.sr2.health.rules import DEADLY, Code, Victim
from shadowtable.rulesets.sr2.magic.tables import Scale, Spell
from shadowtable.rulesets.sr2.settings import Play, Settings

FUMBLED_DRAIN = 2
HEALING_TURNS = 5  # For each wound level.


class Shown(Result):
    """A result whose faces are known."""

    faces: Faces


@dataclass(frozen=True)
class Spread(Exploding):
    """One roll that is counted against several target numbers, of which its own is the lowest."""

    def reading(self, count: int, faces: Faces) -> Result:
        result = super().reading(count, faces)
        if not faces or count != self.count(faces):
            return result
        shown = Shown(*result)
        shown.faces = faces
        return shown


@dataclass(frozen=True)
class Reaching(Exploding):
    """Dice that are only known to have reached `floor`, counted against a higher target number."""

    floor: int = 2

    def throw(self, rng: Random) -> Faces:
        faces: list[int] = []
        sixes = (self.floor - 1) // 6 * 6
        while len(faces) < self.dice:
            if (face := sixes + explode(rng)) >= self.floor:
                faces.append(face)
        return tuple(faces)

    def weights(self) -> Weights[Result]:
        good, each = (chance_per_die(self.target) / chance_per_die(self.floor)).as_integer_ratio()
        ways = {Result(n): comb(self.dice, n) * good**n * (each - good) ** (self.dice - n) for n in self.span}
        return Weights(ways, each**self.dice)


def margin(play: Play, successes: int, resistance: Exploding) -> int | None:
    """The caster's net successes, or None if the spell is resisted. A tie is the caster's."""
    if not successes:
        return None
    net = successes - play.roll("resistance", resistance).successes
    return net if net >= 0 else None


def wound_level(settings: Settings, code: Code, net: int, body: int) -> int:
    """A combat spell's, whose code has its Force for Power."""
    beyond = settings.combat_spells_overdamage and health.overdamages(settings, code, Victim(body))
    return code.level + net // 2 if beyond else min(DEADLY, code.level + net // 2)


def combat_spell(play: Play, casting: Exploding, resistance: Exploding, code: Code, body: int) -> Hit:
    net = margin(play, play.roll("casting", casting).successes, resistance)
    return Hit(False) if net is None else Hit(True, health.boxes(wound_level(play.settings, code, net, body)))


def amount(spell: Spell, force: int, successes: int, magic: int) -> int:
    times = {
        Scale.FIXED: 1,
        Scale.SUCCESS: successes,
        Scale.TWO_SUCCESSES: successes // 2,
        Scale.FORCE: force,
        Scale.HALF_FORCE: force // 2,
        Scale.MAGIC_AND_SUCCESS: magic * successes,
    }[spell.scale]
    return max(0, spell.by * times - spell.less) if spell.less else spell.by * times


def drain(play: Play, dice: Exploding, level: int) -> int:
    """The level that is left."""
    return max(0, level - play.roll("drain", dice).successes // 2)


def conjuring_drain(force: int, charisma: int) -> Code:
    level = 1 + (2 * force >= charisma) + (force > charisma) + (force > 2 * charisma)
    return Code(force, level, stun=force <= charisma)


def healing_turns(level: int, successes_on_time: int) -> int:
    return -(-HEALING_TURNS * level // max(1, successes_on_time))


def withheld(metres: int) -> int:
    """The dice that it takes to change an area's radius by that much."""
    return metres if metres > 0 else -2 * metres
