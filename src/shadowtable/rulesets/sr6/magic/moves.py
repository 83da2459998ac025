"""The buttons of magic."""

from operator import attrgetter

from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.system.astral import whereabouts
from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import costs
from shadowtable.rulesets.sr6.health import healing, statuses
from shadowtable.rulesets.sr6.health.hindrances import able
from shadowtable.rulesets.sr6.magic import (
    adepts,
    astral_combat,
    cast_order,
    conjuring,
    control,
    defence,
    detection,
    servants,
    sheet,
    spirits,
    sustaining,
    talent,
)
from shadowtable.rulesets.sr6.magic.casting_form import HOSTILE, usual_spell
from shadowtable.rulesets.sr6.magic.cures import HEALED
from shadowtable.rulesets.sr6.magic.tables import Procedure, Spell
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.tables import Damage

ICONS = {"fire": "flame", "cold": "snowflake", "electricity": "zap", "chemical": "droplets"}


def _cast(world: World, caster: Character, spell: Spell, **values: str) -> Button:
    return Button(
        spell.name,
        "cast",
        caster.id,
        {"spell": spell.key, **values},
        icon="heart-pulse" if spell.procedure is Procedure.HEAL else ICONS.get(spell.element, "sparkles"),
        note=sheet.spell_note(world, caster, spell),
        pool=sheet.spell_pool(world, caster, spell),
    )


def _foes(world: World, actor: Character) -> list[Character]:
    return [each for each in world.characters.values() if actor.opposes(each) and not stats.is_out(world, each)]


def _can_strike(world: World, actor: Character, target: Character) -> bool:
    return (
        bool(actor.build.skills.get("astral")) and talent.sees_astrally(actor) and talent.sees_astrally(target)
    )


def leading(world: World, actor: Character) -> list[Button]:
    """What someone Awakened is likelier to do than to draw a weapon."""
    if actor.draft or actor.build.talent.attribute != "magic" or not able(world, actor, Faculty.MAGIC):
        return []
    if not (costs.can_attack(world, actor) and costs.has_the_turn(world, actor)):
        return []
    foes, spell, found = _foes(world, actor), usual_spell(world, actor), []
    if (
        spell
        and actor.build.skills.get("sorcery")
        and any(talent.reaches(actor, each, mana=spell.mana) for each in foes)
    ):
        found.append(_cast(world, actor, spell))
    if rival := next((each for each in foes if _can_strike(world, actor, each)), None):
        blow = astral_combat.duel(world, actor, astral_combat.Strike(rival)).blow
        found.append(
            Button(
                "Astral strike",
                "astral-strike",
                actor.id,
                icon="sword",
                note=blow.harm.code,
                pool=blow.attack.summary,
            )
        )
    for power in (
        spirits.usable(world, actor)[:2] if actor.tangible and any(each.tangible for each in foes) else ()
    ):
        pool = spirits.pool_of(world, actor, power).summary
        found.append(
            Button(
                power.name,
                "spirit-power",
                actor.id,
                {"power": power.key},
                icon=ICONS.get(power.element, "ghost"),
                pool=pool,
            )
        )
    return found


def against(world: World, actor: Character, target: Character) -> Button | None:
    if actor.build.talent.attribute != "magic" or not able(world, actor, Faculty.MAGIC):
        return None
    if not costs.can_attack(world, actor):
        return None
    spell = usual_spell(world, actor) if actor.build.skills.get("sorcery") else None
    if spell and spell.harms and talent.reaches(actor, target, mana=spell.mana):
        return Button(spell.name, "cast", actor.id, {"spell": spell.key, "target": target.id})
    if _can_strike(world, actor, target) and (talent.is_astral(actor) or not target.tangible):
        return Button("Astral strike", "astral-strike", actor.id, {"target": target.id})
    return None


def moves(world: World, actor: Character) -> list[Button]:
    if actor.draft or not (actor.build.talent.attribute or actor.effects):
        return []
    key, fighting = actor.id, world.fighting(actor)
    major, minor = costs.affords(world, actor, 1, 0), costs.affords(world, actor, 0, 1)
    if actor.effect("panicked"):
        return [Button("Stop sustaining", "drop", key, icon="x")] * bool(sustaining.kept_by(actor))
    spells = cast_order.castable(world, actor) if major and actor.build.skills.get("sorcery") else []
    heal = next((each for each in spells if each.procedure is Procedure.HEAL), None)
    hurt = (
        each
        for each in (world.characters.values() if heal else ())
        if each.stands_with(actor)
        and not each.dead
        and not each.build.force
        and healing.untreated(each, HEALED, Damage.PHYSICAL)
    )
    patient = next((each for each in hurt if not talent.is_lifeless(each)), None)
    alone = not any(
        each.id != key and talent.reaches(actor, each, mana=True)
        for each in world.characters.values()
        if spells
    )
    opener = min(
        (each for each in spells if not (alone and each.procedure in HOSTILE)),
        key=attrgetter("harms"),
        default=None,
    )
    free = not statuses.of_kind(actor.effects, "hazed")
    idle = [
        each
        for each in servants.of(world, actor)
        if world.fight and not world.fighting(each) and each.bond and each.bond.owed
    ]
    offers = (
        (
            major and any("power" in each.details for each in actor.effects),
            Button("Break free", "break-free", key, icon="unlink"),
        ),
        (
            major and free and actor.effect(talent.ASTRAL_FORM),
            Button("Materialize", "materialize", key, at_once=True, icon="ghost"),
        ),
        (
            major and free and actor.effect(talent.PROJECTING),
            Button("Return to the body", "return", key, icon="undo-2"),
        ),
        (minor and control.puppets(world, actor), Button("Direct them", "direct", key, icon="brain")),
        (minor and detection.senses(actor), Button("Use the sense", "sense", key, icon="radar")),
        (
            minor and actor.effect(talent.PROJECTING),
            Button("Fly", "fly", key, icon="wind", note=whereabouts(actor)),
        ),
        (minor and idle, Button("Order into the fight", "command", key, icon="megaphone")),
        (
            opener and not fighting,
            Button("Cast a spell", "cast", key, {"spell": opener.key} if opener else {}, icon="sparkles"),
        ),
        (
            major and not fighting and not servants.of(world, actor) and conjuring.can_conjure(world, actor),
            Button("Summon", "summon", key, icon="ghost"),
        ),
        (
            major
            and fighting
            and defence.can_counter(world, actor)
            and any(stats.of(world, each).casts for each in _foes(world, actor)),
            Button("Spell Defense", "spell-defense", key, icon="shield"),
        ),
        (sustaining.kept_by(actor), Button("Stop sustaining", "drop", key, icon="x")),
        (
            major
            and minor
            and any(not actor.effect(each) for each in list(adepts.switchable(world, actor))[:1])
            and able(world, actor, Faculty.EXERTION),
            Button("Adept power", "adept-power", key, icon="hand"),
        ),
    )
    cures = [_cast(world, actor, heal, target=patient.id)] if heal and patient else []
    return [*cures, *(button for offered, button in offers if offered)]


def attacks(world: World, actor: Character) -> dict[str, Button]:
    spells = {
        f"spell-{each.key}": Button(each.name, "cast", actor.id, {"spell": each.key})
        for each in cast_order.castable(world, actor)
        if each.harms
    }
    powers = {
        f"power-{each.key}": Button(each.name, "spirit-power", actor.id, {"power": each.key})
        for each in spirits.usable(world, actor)
        if each.use in spirits.BLOWS
    }
    astral = (
        {"astral": Button("An astral strike", "astral-strike", actor.id)}
        if astral_combat.rivals(world, actor)
        else {}
    )
    return spells | powers | astral
