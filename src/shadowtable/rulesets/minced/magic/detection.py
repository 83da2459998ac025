"""What detection spells find out."""

from collections.abc import Callable

from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.seats import GM_ONLY, player_of
from shadowtable.engine.text import listed
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.build import Kind
from shadowtable.rulesets.minced.combat import arms
from shadowtable.rulesets.minced.magic import spirits, talent
from shadowtable.rulesets.minced.magic.tables import Spell
from shadowtable.rulesets.minced.state import Character, Scene, World

BEST_SKILLS = 3
SENSES: dict[str, tuple[str, str, Callable[[Character, Character], bool]]] = {
    "life": ("what lives", "alive", lambda _, other: other.kind.living),
    "foes": ("who means harm", "hostile", lambda senser, other: other.kind.living and other.opposes(senser)),
    "magic": ("what is magical", "magical", lambda _, other: talent.is_magical(other)),
    "machines": ("what machines run", "mechanical", lambda _, other: other.kind is Kind.DRONE),
    "spirits": ("which spirits are", "a spirit", lambda _, other: other.kind is Kind.SPIRIT),
}


def sense(scene: Scene, spell: Spell, senser: Character) -> None:
    """Who is within reach is the GM's to say, so only the GM is reminded of the hidden."""
    sought, quality, finds = SENSES[spell.senses]
    lurking = [each.name for each in scene.everyone() if each.hidden and not each.dead and finds(senser, each)]
    scene.say(f"The GM says {sought} within that reach.", senser, audience=player_of(senser))
    if lurking:
        scene.say(f"Hidden and {quality}: {listed(lurking)}.", audience=GM_ONLY)


def reveal(scene: Scene, caster: Character, spell: Spell, target: Character) -> None:
    scene.say(f"{target.name} lies open to the spell.", target, verdict="Laid open", tone=Tone.GOOD)
    scene.say(_fact(scene.now, target, spell.reveals), caster, target, audience=player_of(caster))


def _fact(world: World, who: Character, sought: str) -> str:
    settings, build, harm = world.settings, who.build, who.harm
    match sought:
        case "health":
            hp = f"{stats.hp_left(world, who)} of {stats.value(world, who, 'hp')} HP"
            return f"{hp}, wound modifier {harm.wound}, {harm.stun} stun."
        case "weapons":
            carried = [each.name for each in arms.weapons(world, who) if each.key != arms.UNARMED]
            return f"Weapons: {listed(carried or ['none'])}. Armor {stats.value(world, who, 'armor')}."
        case "ware":
            return f"Ware: {listed([settings.row(pick).name for pick in build.picked('ware')] or ['none'])}."
        case "skills":
            best = sorted(build.skills, key=lambda key: (-build.skills[key], key))[:BEST_SKILLS]
            rated = [f"{settings.skills[key].name} {build.skills[key]}" for key in best]
            return f"Best at: {listed(rated or ['nothing in particular'])}."
        case "nature":
            service = spirits.service_of(who)
            tie = "bound" if service.bound else "unbound"
            return f"Force {service.force}, {tie}. Tasks owed: {service.tasks}."
        case "truth":
            return "The GM says whether they believe what they have just said."
    return "The GM says what is uppermost in their mind."
