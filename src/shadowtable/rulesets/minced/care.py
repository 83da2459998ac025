"""First aid, rest and repairs."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.ledger import price
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.clock import DAY, HOUR
from shadowtable.engine.model.frozen import replace
from shadowtable.rulesets.minced import (
    costs,
    elements,
    fatigue,
    injury,
    inventory,
    mishaps,
    passives,
    pools,
    rolling,
    situations,
    stats,
)
from shadowtable.rulesets.minced.hazards import HEALTH
from shadowtable.rulesets.minced.manoeuvres import afflicted
from shadowtable.rulesets.minced.settings import ROUND
from shadowtable.rulesets.minced.state import Character, Scene, World

REST, ACTIVE = "rest", "active"
ACTIVITIES = {REST: "Resting and sleeping", ACTIVE: "Up and about"}
FIRST_AID, PATCH = "first aid", "patch"
NIGHT = 8 * HOUR
LONGEST_FIRE = 20  # Turns.

action = Actions()


def needs_aid(character: Character) -> bool:
    return character.kind.living and not character.dead and bool(character.harm.hp_lost or character.harm.wound)


def can_give_first_aid(world: World, actor: Character) -> bool:
    return actor.kind.living and any(map(needs_aid, world.characters.values()))


def condition_modifier(world: World, patient: Character, *, patched: bool = False) -> int:
    """The successes that healing loses."""
    build = patient.build
    in_combat = max(0, world.settings.combat_condition - build.quality("combat-healer")) if world.fight else 0
    clinging = 1 + build.quality("will-to-live") if patched and build.quality("will-to-live") else 0
    return max(0, in_combat + situations.slumming(world, patient) - clinging)


@action("first-aid", "First aid", group=HEALTH, offered=can_give_first_aid, topic="healing")
def first_aid(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    hurt = sorted(
        filter(needs_aid, scene.everyone()),
        key=lambda each: (each.npc != actor.npc, FIRST_AID in each.harm.treated),
    )
    patient = ask.character("patient", "Patient", hurt)
    patch = next((pick for pick in actor.build.picked("gear") if world.settings.row(pick).revives), None)
    if not (
        patch
        and stats.is_out(world, patient)
        and ask.switch("patch", f"Use up a {world.settings.row(patch).name.lower()}")
    ):
        patch = None
    treatment = PATCH if patch else FIRST_AID
    if treatment in patient.harm.treated:
        scene.disallow(f"{patient.name} has had that treatment for these wounds.")
    pool = rolling.ask_modifiers(scene, pools.skill(world, actor, "first_aid").titled("First Aid", "healing"))
    rolling.show(scene, pool)
    scene.declare(
        f"{actor.name} gives {patient.name} first aid",
        costs.full_turn,
        *([_use_up(patch)] if patch else []),
        about=[patient],
        felt=not patient.hidden,
    )
    mishaps.take_time(scene, pool, 0)
    rolled = injury.healing_successes(world, patient, rolling.roll(scene, pool))
    good = max(0, rolled - condition_modifier(world, patient, patched=bool(patch)))
    if not good:
        scene.say("It does no good.")
    injury.heal(scene, patient, good * world.settings.first_aid_hp, good, by=treatment)


def _use_up(used: Pick) -> costs.Cost:
    return lambda scene: scene.put(
        replace(scene.current(scene.actor), build=scene.current(scene.actor).build.less_one(used))
    )


@action(
    "mend-armor",
    "Mend armor",
    group=HEALTH,
    offered=lambda world, actor: actor.harm.armor_lost and not world.fight,
    topic="elements",
)
def mend_armor(scene: Scene) -> None:
    settings, actor = scene.world.settings, scene.actor
    suit = passives.worn(settings, actor.build)
    pick = suit and actor.build.has("armor", suit.key)
    cost = 0
    if suit and pick and actor.playable:
        whole = inventory.price(settings, actor.build, replace(pick, count=1))
        cost = min(whole, whole * actor.harm.armor_lost // max(1, suit.armor))
    scene.declare(f"{actor.name}'s armor is mended", price("Armor repairs", nuyen=cost))
    scene.edit(actor).harm = replace(scene.current(actor).harm, armor_lost=0)


def pass_time(scene: Scene, character: Character, length: int, activity: str) -> int:
    """Returns the nights of sleep that it held."""
    if afflicted(character):
        _burn_out(scene, character, length // ROUND)
    character = scene.current(character)
    if character.dead or not character.kind.living:
        return 0
    before, after = character.rested, character.rested + length if activity == REST else 0
    scene.edit(character).rested = after
    if not after:
        return 0
    if hours := after // HOUR - before // HOUR:
        _catch_breath(scene, character, hours)
    nights = 0 if "sleeplessness" in character.hardships else _nights(after) - _nights(before)
    if nights and needs_aid(character):
        _recover(scene, character, nights)
    return nights


def _nights(rest: int) -> int:
    """The first eight hours of a rest are a night, and so is each day after."""
    return (rest + DAY - NIGHT) // DAY


def _burn_out(scene: Scene, character: Character, turns: int) -> None:
    for _ in range(min(turns, LONGEST_FIRE)):
        if not afflicted(scene.current(character)):
            break
        elements.turn_begins(scene, character)
        elements.turn_ends(scene, character)
    if turns >= LONGEST_FIRE and afflicted(scene.current(character)):
        scene.say(f"The fire or acid on {character.name} has spent itself.", character)
        scene.lift(character, *elements.LINGERING)


def _catch_breath(scene: Scene, character: Character, hours: int) -> None:
    for cause, stages in character.fatigue.items():
        if cause != fatigue.DRAIN and cause not in character.hardships and hours:
            lifted = min(hours, stages)
            fatigue.set_stages(scene, character, cause, stages - lifted)
            if scene.now.settings.fatigue_adds:  # Otherwise the causes wear off side by side.
                hours -= lifted
    if character.harm.stun:
        scene.say(f"{character.name}'s stun clears.", character)
        injury.set_harm(scene, character, replace(scene.current(character).harm, stun=0))


def _recover(scene: Scene, character: Character, nights: int) -> None:
    world, character = scene.now, scene.current(character)
    names = ("body", "willpower") if character.build.quality("deus-vult") else ("body",)
    attribute = max(names, key=lambda name: stats.value(world, character, name))
    pool, mended = pools.attributes(world, character, attribute).titled("Recovery", "healing"), 0
    for _ in range(nights):
        if mended >= character.harm.wound:
            break
        mended += rolling.roll(scene, pool, unasked=True)
    hp = 0 if character.build.quality("insomnia") else nights * stats.value(world, character, attribute)
    injury.heal(scene, character, hp, mended)
