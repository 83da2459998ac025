"""Items that hold a spell for one use."""

from dataclasses import replace

from shadowtable.engine.actions import ledger
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.forms import Forecast
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.clock import HOUR, MINUTE
from shadowtable.engine.model.explained import Explained
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.text import counted
from shadowtable.rulesets.x07.combat import costs
from shadowtable.rulesets.x07.core import cover, rolling
from shadowtable.rulesets.x07.core import rules as checks
from shadowtable.rulesets.x07.core.pools import Pool
from shadowtable.rulesets.x07.core.rules import Check
from shadowtable.rulesets.x07.health import healing
from shadowtable.rulesets.x07.magic import casting, defence, drain, rituals, rules, sustaining, talent
from shadowtable.rulesets.x07.magic.state import Enchantment
from shadowtable.rulesets.x07.magic.tables import Spell
from shadowtable.rulesets.x07.magic.talent import MAGIC
from shadowtable.rulesets.x07.magic.workings import Working
from shadowtable.rulesets.x07.state import Character, Scene, World

MOST_UNSUITABLE = 4

action = Actions()


def can_enchant(world: World, actor: Character) -> bool:
    return talent.can_cast(world, actor) and not world.fighting(actor)


def can_use(_world: World, actor: Character) -> bool:
    return bool(actor.aura.items)


def spell_in(world: World, item: Enchantment) -> Spell:
    spell: Spell = world.settings.row(item.spell)
    return spell


@action(
    "enchant",
    "Enchant an item",
    group=MAGIC,
    offered=can_enchant,
    needs=Faculty.BODY | Faculty.MAGIC,
    topic="enchanting",
)
def enchant(scene: Scene) -> None:
    ask, world, magician = scene.ask, scene.world, scene.actor
    known = talent.spells(world, magician)
    spell = ask.row("spell", "Spell", known, next((each.key for each in known if not each.hostile), None))
    most = talent.most_force(world, magician)
    force = ask.scale("force", "Force", range(1, most + 1), min(most, casting.USUAL_FORCE))
    name = ask.name("name", "Item", "Potion")
    harder = ask.scale("unsuitable", "Harder for a high-tech or ill-suited item", range(MOST_UNSUITABLE + 1))
    pool = casting.casting_pool(world, magician, spell, force, "sorcery.enchanting").harder("The item", harder)
    pool = replace(pool, title="Enchanting", topic="enchanting")
    pool = rolling.circumstances(scene, cover.at_stake_in_magic(world, magician))(pool)
    base = rules.spell_drain(spell, force)
    ask.note(f"It takes a circle {force} m across, and {counted(force, 'hour')}.")
    drain.foretell(scene, base, reducible=False)
    rolling.show(scene, pool)
    length = rituals.ask_time(scene, force * HOUR)
    karma = 0 if magician.npc else world.settings.enchanting_karma
    seal = [ledger.price(f"Enchanting {spell.name}", karma=karma)] if karma else []
    scene.declare(f"{magician.name} enchants for {counted(force, 'hour')}", *seal)
    if dice := rolling.roll(scene, pool):
        pick = next(each for each in magician.build.picked("spells") if each.key == spell.key)
        _add(scene, magician, Enchantment(scene.new_id(), name, pick, force, dice))
        scene.say(
            f"{name} holds {spell.name}, with {counted(dice, 'die', 'dice')}.",
            audience=numbers_audience(magician),
            verdict="Enchanted",
            tone=Tone.GOOD,
        )
    else:
        scene.say("The spell does not take hold.", verdict="Enchanting fails")
    rituals.finish(scene, length, base)


@action("use-enchantment", "Use an enchanted item", group=MAGIC, offered=can_use, topic="enchanting")
def use(scene: Scene) -> None:
    world, user, item = scene.world, scene.actor, _ask_item(scene)
    spell = spell_in(world, item)
    dice = Explained("Dice").plus("Enchantment", item.dice)
    pool = Pool(world.settings, user, spell.name, dice, Explained("Limit"), topic="enchanting")
    scene.ask.note(f"{spell.about} It works on {user.name} alone, and once.")
    if spell.heals:
        healing.warn_if_treated(scene, user)
    # The dice are the item's, so its user's Edge cannot reroll them, and a henchman rolls them all.
    roller = replace(pool.roller(), tags=frozenset())
    check = Check(item.dice)
    scene.ask.forecast(
        lambda: Forecast(roller, check.roll(world.settings), str(check.roll(world.settings)), {}), [user]
    )
    scene.declare(f"{user.name} uses {item.name}", costs.primary("using an item"), _taking(item))
    hits = checks.hits(scene.play(world.settings, item=roller), "item", check)
    left = defence.margin(scene, spell, user, hits) if spell.hostile else hits
    Working(spell, item.force, lasts=item.force * MINUTE).land(scene, user, left)
    sustaining.relieve(scene)


@action("give-enchantment", "Give an enchanted item", group=MAGIC, offered=can_use, topic="enchanting")
def give(scene: Scene) -> None:
    item = _ask_item(scene)
    taker = scene.ask.character(
        "to", "To", (each for each in scene.others() if each.kind.living and not each.dead)
    )
    scene.declare(
        f"{scene.actor.name} gives {taker.name} {item.name}", costs.secondary, _taking(item), about=[taker]
    )
    _add(scene, taker, item)


def _ask_item(scene: Scene) -> Enchantment:
    items = {item.key: item for item in scene.actor.aura.items}
    names = {
        key: f"{item.name}: {spell_in(scene.world, item).name} at Force {item.force}"
        for key, item in items.items()
    }
    return items[scene.ask.one("item", "Item", names)]


def _add(scene: Scene, owner: Character, item: Enchantment) -> None:
    aura = scene.current(owner).aura
    scene.edit(owner).aura = replace(aura, items=(*aura.items, item))


def _taking(item: Enchantment) -> costs.Cost:
    def pay(scene: Scene) -> None:
        aura = scene.current(scene.actor).aura
        scene.edit(scene.actor).aura = replace(aura, items=tuple(each for each in aura.items if each != item))

    return pay
