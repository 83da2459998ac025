"""Paying for magic: splitting the hits, and taking what drain is left."""

from collections.abc import Callable, Sequence

from shadowtable.engine.model.faculties import Faculty
from shadowtable.rulesets.x07.health import healing, injury
from shadowtable.rulesets.x07.magic import rules, talent
from shadowtable.rulesets.x07.magic.rules import Drain
from shadowtable.rulesets.x07.state import Character, Scene, World
from shadowtable.rulesets.x07.tables import Damage


def after(world: World, magician: Character, base: int, spent: int = 0) -> Drain:
    return rules.drain(world.settings, base, spent, talent.essence(world, magician))


def is_bearable(world: World, magician: Character, drain: Drain) -> bool:
    """It is all stun, and leaves them conscious."""
    return not drain.physical and magician.monitor.stun + drain.stun < world.settings.boxes


def foretell(scene: Scene, base: int, *, reducible: bool = True) -> None:
    world, magician = scene.world, scene.actor
    drain = after(world, magician, base)
    less = ", less any hits spent" if reducible and base > world.settings.least_drain else ""
    danger = "" if is_bearable(world, magician, drain) or drain.physical else " That much would knock you out."
    scene.ask.note(f"Drain: {drain}{less}.{danger}")


def split(
    scene: Scene, base: int, margins: Sequence[int], most: int, buys: Callable[[int], str], among: str = ""
) -> int:
    """Ask how many hits go to the drain. Those beyond the `most` that an effect uses go there unasked."""
    world, magician = scene.world, scene.actor
    margins = [margin for margin in margins if margin > 0]
    if not margins:
        return 0
    best = max(margins)
    spendings, usual = ways_to_split(world, magician, base, best, min(margins), most)
    options = {
        str(spent): f"{buys(min(most, best - spent))}, drain {after(world, magician, base, spent)}"
        for spent in spendings
    }
    return int(
        scene.choose(
            magician, f"Split the hits{among and f' ({among})'}", options, str(usual), needs=Faculty.MIND
        )
    )


def ways_to_split(
    world: World, magician: Character, base: int, best: int, worst: int, most: int
) -> tuple[range, int]:
    """The numbers of hits that are worth spending on the drain, and the usual one."""
    useful = max(0, min(best, base - world.settings.least_drain))
    spare = max(0, min(useful, worst - most))
    spendings = range(spare, useful + 1)
    safe = (n for n in spendings if n < best and is_bearable(world, magician, after(world, magician, base, n)))
    return spendings, next(safe, max(spare, min(useful, best - 1)))


def suffer(scene: Scene, base: int, spent: int = 0) -> None:
    magician = scene.actor
    drain = after(scene.world, magician, base, spent)
    scene.say(f"Drain: {drain}{f', with {spent} taken off by hits' if spent else ''}.")
    take(scene, magician, drain)


def take(scene: Scene, magician: Character, drain: Drain) -> None:
    injury.hurt(scene, magician, drain.stun, Damage.STUN, drain=True)
    if drain.physical:
        injury.hurt(scene, magician, drain.physical, Damage.PHYSICAL, drain=True)
        healing.mark_untreatable(scene, magician, drain.physical)
