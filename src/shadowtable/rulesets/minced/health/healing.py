"""First aid, and mending armor."""

from shadowtable.engine.actions import supplies
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.ledger import price
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.positions import within_touch
from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.building import prices
from shadowtable.rulesets.minced.combat import costs
from shadowtable.rulesets.minced.core import mishaps, passives, pools, rolling, situations
from shadowtable.rulesets.minced.health import injury
from shadowtable.rulesets.minced.health.hazards import HEALTH
from shadowtable.rulesets.minced.health.hindrances import can
from shadowtable.rulesets.minced.state import Character, Scene, World

FIRST_AID, PATCH = "first aid", "patch"


action = Actions()


def needs_aid(character: Character) -> bool:
    return character.kind.living and not character.dead and bool(character.harm.hp_lost or character.harm.wound)


def can_give_first_aid(world: World, actor: Character) -> bool:
    return actor.kind.living and bool(within_touch(world, actor, filter(needs_aid, world.characters.values())))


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
        within_touch(world, actor, filter(needs_aid, scene.everyone())),
        key=lambda each: (not each.stands_with(actor), FIRST_AID in each.harm.treated),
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
        *([supplies.using_up(patch.table, patch.key)] if patch else []),
        about=[patient],
        felt=not patient.hidden,
    )
    mishaps.take_time(scene, pool, 0)
    rolled = injury.healing_successes(world, patient, rolling.roll(scene, pool))
    good = max(0, rolled - condition_modifier(world, patient, patched=bool(patch)))
    if not good:
        scene.say("It does no good.", verdict="No help")
    injury.heal(scene, patient, good * world.settings.first_aid_hp, good, by=treatment)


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
        whole = prices.price(settings, actor.build, replace(pick, count=1))
        cost = min(whole, whole * actor.harm.armor_lost // max(1, suit.armor))
    scene.declare(f"{actor.name}'s armor is mended", price("Armor repairs", nuyen=cost))
    scene.edit(actor).harm = replace(scene.current(actor).harm, armor_lost=0)


def moves(world: World, actor: Character) -> list[Button]:
    if world.fighting(actor) or not (actor.build.has("gear", "medkit") and can(world, actor, Faculty.BODY)):
        return []
    untreated = (each for each in world.characters.values() if FIRST_AID not in each.harm.treated)
    needed = any(each.playable and needs_aid(each) for each in untreated)
    return [Button("First aid", "first-aid", actor.id, icon="briefcase-medical")] if needed else []
