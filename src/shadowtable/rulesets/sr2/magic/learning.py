"""What karma buys a magician: new spells, and bonds with foci."""

from shadowtable.engine.actions import ledger
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.clock import DAY
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat import costs
from shadowtable.rulesets.sr2.core import asking, rolling, skills
from shadowtable.rulesets.sr2.magic import foci, shelves, spirits, sustaining, talent
from shadowtable.rulesets.sr2.magic.tables import MOST_FORCE
from shadowtable.rulesets.sr2.magic.talent import MAGIC
from shadowtable.rulesets.sr2.state import Character, Scene, World

STUDIED = "study-ends"

action = Actions(Faculty.MAGIC)


def can_learn(world: World, who: Character) -> bool:
    at_leisure = who.playable and not who.draft and not world.fighting(who)
    return at_leisure and talent.is_magician(world, who) and "sorcery" in who.build.skills


@action("learn-spell", "Learn a spell", group=ledger.MONEY, offered=can_learn, topic="learning")
def learn(scene: Scene) -> None:
    ask, world, actor, settings = scene.ask, scene.world, scene.actor, scene.world.settings
    own, spell = stats.of(world, actor), ask.row("spell", "Spell", settings.spells.values())
    known = actor.build.has("spells", spell.key)
    force = ask.number("force", "Force", 1, MOST_FORCE, min(MOST_FORCE, known.level + 1) if known else 3)
    limit = shelves.ask_limit(ask, "")
    rows = ((settings.row(pick), pick.level) for pick in actor.build.picked("lore"))
    fitting = (level for row, level in rows if row.for_spells and row.shamanic == bool(talent.totem(actor)))
    if max(fitting, default=0) >= force:
        fee = 0
    elif ask.switch("teacher", "With a teacher, who has the library or lodge", True):
        fee = force * settings.teacher_price
    else:
        fee = 0
        scene.disallow(f"It takes a sorcery library or a medicine lodge of rating {force}.")
    helper = spirits.helper(world, actor, spell.category)
    helper = helper if helper and ask.switch("aided", "Aided by an elemental, for a service") else None
    favour = talent.favour(world, actor, spell.category)
    route, target = skills.own_routes(own, "sorcery")[0], Part("Twice the Force", 2 * force)
    pool = (
        talent.test(world, actor, "Learning", route, target, topic="learning")
        .plus("Magical Theory", skills.general(own, "magical_theory"))
        .plus(favour.label, favour.amount)
        .plus("Elemental", talent.rating(world, helper) if helper else 0)
    )
    pool = asking.the_rest(scene, pool)
    rolling.show(scene, pool)
    ask.note(f"{spell.about} It takes up to {counted(force, 'day')}, and {force} karma if it succeeds.")
    if actor.karma < force:
        scene.disallow(f"{actor.name} is {force - actor.karma} karma short.")
    if actor.effect(STUDIED):
        scene.disallow(f"{actor.name} is still studying.")
    paid = [ledger.price(f"Teacher: {spell.name}", nuyen=fee)] if fee else []
    scene.declare(f"{actor.name} studies {spell.name}", *paid, rolling.spending(pool))
    successes = rolling.roll(scene, pool).successes
    days = counted(length := -(-force // max(1, successes)), "day")
    studying = replace(spell.effect(ends=scene.now.clock + length * DAY), key=STUDIED, modifiers=())
    scene.affect(actor, replace(studying, name=f"Studying {spell.name}"))
    if helper:
        spirits.spend_on_study(scene, helper)
    if not successes:
        scene.say(f"It costs {days}, and comes to nothing.", verdict="Not learned")
        return
    ledger.book(scene, actor, f"{spell.name} {force}", karma=-force)
    scene.schedule(STUDIED, actor, length * DAY, spell=spell.key, force=str(force), limit=limit)
    scene.say(f"It costs {force} karma, and takes {days}.", verdict=f"Learned in {days}", tone=Tone.GOOD)


@action(STUDIED, "A spell is learned", by=By.QUEUE, topic="learning")
def studied(scene: Scene) -> None:
    actor, sent = scene.actor, scene.ask.fixed
    new = Pick("spells", sent("spell"), int(sent("force")), sent("limit"))
    scene.declare(f"{actor.name}'s study is over")
    if spell := scene.world.settings.spells.get(new.key):
        others = (pick for pick in actor.build.picks if (pick.table, pick.key) != (new.table, new.key))
        scene.edit(actor).build = replace(actor.build, picks=(*others, new))
        scene.say(
            f"{actor.name} knows {spell.name} at Force {new.level}.", verdict="A new spell", tone=Tone.GOOD
        )


def _ask_focus(scene: Scene, among: list[Pick]) -> Pick:
    picks = {str(scene.actor.build.picks.index(pick)): pick for pick in among}
    names = {key: shelves.focus_item(scene.world, scene.actor, pick).label for key, pick in picks.items()}
    return picks[scene.ask.one("focus", "Focus", names)]


def _set_state(scene: Scene, pick: Pick, state: str) -> None:
    """Of one, where they have several alike."""
    build = scene.current(scene.actor).build
    left = (replace(each, count=each.count - 1) if each is pick else each for each in build.picks)
    picks = (*(each for each in left if each.count), replace(pick, grade=state, count=1))
    scene.edit(scene.actor).build = replace(build, picks=picks)


def _unbonded(world: World, who: Character) -> list[Pick]:
    picks = (pick for pick in who.build.picked("foci") if pick.grade == foci.UNBONDED)
    return [pick for pick in picks if foci.suits(who.build.magic, world.settings.row(pick))]


@action("bond-focus", "Bond a focus", group=ledger.MONEY, offered=_unbonded, topic="foci")
def bond(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    pick = _ask_focus(scene, _unbonded(world, actor))
    name, own = world.settings.row(pick).name, stats.of(world, actor)
    price = ledger.price(f"Bonding: {name}", karma=foci.karma(world.settings, pick))
    scene.declare(f"{actor.name} bonds a focus", price, audience=numbers_audience(actor))
    _set_state(scene, pick, foci.ACTIVE if len(foci.active(own)) < own.values["intelligence"] else foci.DORMANT)
    scene.say(f"{name}: it answers to {actor.name}.", verdict="Bonded", tone=Tone.GOOD)


def _bonded(_world: World, who: Character) -> list[Pick]:
    return [pick for pick in who.build.picked("foci") if pick.grade != foci.UNBONDED]


@action("switch-focus", "Wake or rest a focus", group=MAGIC, offered=_bonded, topic="foci")
def switch(scene: Scene) -> None:
    world, actor, own = scene.world, scene.actor, stats.of(scene.world, scene.actor)
    pick = _ask_focus(scene, _bonded(world, actor))
    wakes = pick.grade == foci.DORMANT
    if wakes and len(foci.active(own)) >= own.values["intelligence"]:
        scene.disallow(f"{actor.name} can have no more foci active than their Intelligence.")
    scene.ask.verb = "Wake it" if wakes else "Rest it"
    scene.declare(f"{actor.name} {'wakes' if wakes else 'rests'} a focus", costs.takes(costs.SIMPLE))
    _set_state(scene, pick, foci.ACTIVE if wakes else foci.DORMANT)
    if sustaining.free_locks(scene.now, scene.current(actor)) < 0:
        sustaining.drop(scene, actor, sustaining.locked(actor)[-1])
