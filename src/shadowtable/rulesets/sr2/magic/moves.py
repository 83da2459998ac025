"""The buttons that magic offers."""

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.system.astral import whereabouts
from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.build import Magic
from shadowtable.rulesets.sr2.combat import costs
from shadowtable.rulesets.sr2.core import planes
from shadowtable.rulesets.sr2.magic import (
    adepts,
    astral,
    astral_combat,
    casting,
    conjuring,
    control,
    detection,
    flight,
    spirits,
    sustaining,
    talent,
)
from shadowtable.rulesets.sr2.magic.casting import EXCLUSIVE, Casting
from shadowtable.rulesets.sr2.magic.state import PERCEIVING
from shadowtable.rulesets.sr2.magic.tables import Spell
from shadowtable.rulesets.sr2.magic.targeting import can_affect
from shadowtable.rulesets.sr2.state import Character, World

ICONS = {
    "combat": "zap",
    "detection": "radar",
    "health": "heart-pulse",
    "illusion": "drama",
    "manipulation": "hand",
}


def spell_button(world: World, who: Character, pick: Pick) -> Button:
    """With the dice that its form opens on."""
    spell: Spell = world.settings.row(pick)
    force = max(1, min(pick.level, casting.safe_force(world, who)))
    pool = min(talent.free_pool(world, who) // 2, casting.most_pool(world, who, spell, force))
    dice = casting.casting_pool(world, who, Casting(pick, force, (), pool)).dice
    note = f"Force {force}" + f", {spell.damage.name.capitalize()}{' Stun' * spell.stun}" * spell.harms
    return Button(
        spell.name, "cast", who.id, {"spell": pick.key}, icon=ICONS[spell.category], note=note, pool=str(dice)
    )


def power_button(world: World, spirit: Character, power: Spell) -> Button:
    pool = str(spirits.power_pool(world, spirit, power).dice) if power.target else ""
    return Button(power.name, "spirit-power", spirit.id, {"power": power.key}, icon="wind", pool=pool)


def attacks(world: World, who: Character) -> dict[str, Button]:
    spells = casting.known(stats.of(world, who)).values() if casting.can_cast(world, who) else ()
    buttons = {
        f"spell-{pick.key}": spell_button(world, who, pick)
        for pick in spells
        if (spell := world.settings.row(pick)).harms and not spell.on_things
    }
    buttons |= {
        f"power-{each.key}": power_button(world, who, each) for each in spirits.powers(world, who) if each.harms
    }
    if astral_combat.foes(world, who):
        buttons["astral"] = Button("Astral combat", "astral-strike", who.id)
    return buttons


def _likely_spells(world: World, who: Character) -> list[Pick]:
    """In a fight, two that harm, with the last one cast first. Outside one, a cure that somebody needs."""
    held, turn = sustaining.held(who), world.turn(who)
    if not (turn or casting.can_sustain(world, who)) or any(each.details.get(EXCLUSIVE) for each in held):
        return []

    def of_use(pick: Pick) -> bool:
        spell: Spell = world.settings.row(pick)
        if not casting.is_equipped(world, who, pick):
            return False
        if (held and pick.option == EXCLUSIVE) or not (spell.harms if turn else spell.mends):
            return False
        near = (each for each in world.characters.values() if can_affect(who, spell, each))
        if turn:
            return any(who.opposes(each) and not stats.is_out(each) for each in near)
        working = casting.working(world, Casting(pick, 1, ()))
        return any(who.stands_with(each) and not working.obstacle(world, each) for each in near)

    picks = filter(of_use, casting.known(stats.of(world, who)).values())
    return sorted(picks, key=lambda pick: not (turn and turn.last.get("spell") == pick.key))[:2]


def moves(world: World, actor: Character) -> list[Button]:
    sensing = detection.held(world, actor) and costs.actions_left(world, actor)
    buttons = [Button("Sense", "detect", actor.id, icon="radar")] if sensing else []
    if actor.build.magic is Magic.MUNDANE and not planes.is_active(actor):
        return buttons
    key, left, calm = actor.id, costs.actions_left(world, actor), not world.fighting(actor)
    whole, away = left == costs.COMPLEX, planes.is_astral(actor)
    casts = whole and casting.can_cast(world, actor)
    buttons += [spell_button(world, actor, pick) for pick in _likely_spells(world, actor)] if casts else []
    if whole and not away and (not calm or actor.talent.services or not actor.talent.master):
        buttons += [power_button(world, actor, each) for each in spirits.powers(world, actor)[:2]]
    if whole and any(actor.opposes(each) for each in astral_combat.foes(world, actor)):
        for style in astral_combat.styles(stats.of(world, actor))[:1]:
            dice = str(astral_combat.blow_pool(world, actor, style).dice)
            buttons.append(
                Button("Astral combat", "astral-strike", key, icon="sparkles", note=str(style.code), pool=dice)
            )
    servants, held = spirits.of(world, actor), sustaining.burdens(actor)
    summons = whole and not away and talent.totem(actor) and not servants and talent.is_magician(world, actor)
    victims = [each for each in control.controlled(world, actor) if costs.actions_left(world, each)]
    buttons += [
        Button(f"Direct {each.name}", "direct", key, {"victim": each.id}, icon="hand") for each in victims
    ]
    offers = (
        (whole and control.probed(world, actor), Button("Question a mind", "probe", key, icon="brain")),
        (
            left and flight.levitated(world, actor),
            Button("Raise or lower", "levitate", key, icon="move-vertical"),
        ),
        (
            (calm or world.is_current(actor)) and flight.is_projecting(world, actor),
            Button("Fly", "astral-flight", key, icon="feather", note=whereabouts(actor)),
        ),
        (
            casts and not away and (not held or casting.can_sustain(world, actor)),
            Button("Cast a spell", "cast", key, icon="wand-sparkles"),
        ),
        (held, Button("Drop a spell", "drop-spell", key, at_once=len(held) == 1, icon="circle-off")),
        (summons, Button("Conjure", "conjure", key, icon="wind")),
        (left and servants, Button("Order a spirit", "order-spirit", key, icon="megaphone")),
        (
            whole and any(map(actor.opposes, conjuring.banishable(world, actor))),
            Button("Banish", "banish", key, icon="ban"),
        ),
        (calm and planes.is_active(actor), Button("Read an aura", "assense", key, icon="scan-eye")),
        (
            left and (calm or actor.effect(PERCEIVING)) and astral.can_perceive(world, actor),
            Button(
                "Stop perceiving" if actor.effect(PERCEIVING) else "Perceive",
                "perceive",
                key,
                at_once=True,
                icon="eye",
            ),
        ),
        (
            whole and flight.is_projecting(world, actor) and (calm or flight.is_near(world, actor)),
            Button("Return to the body", "project", key, at_once=True, icon="undo-2"),
        ),
        (left and away and actor.build.spirit, Button("Manifest", "manifest", key, at_once=True, icon="ghost")),
        (
            adepts.is_overdrawn(world, actor),
            Button("Give up powers", "give-up-powers", key, icon="circle-minus"),
        ),
    )
    return [*buttons, *(button for offered, button in offers if offered)]
