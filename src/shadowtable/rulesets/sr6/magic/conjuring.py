"""Summoning and banishing."""

from shadowtable.engine.actions import stage, supplies
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.targeting import ask_victim
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import GM_ONLY
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr6.build import Build, Talent
from shadowtable.rulesets.sr6.combat import aiming, costs
from shadowtable.rulesets.sr6.core import edge, opposition, pools, rolling
from shadowtable.rulesets.sr6.core.pools import Pool
from shadowtable.rulesets.sr6.magic import astral, drain, foci, rules, servants, talent
from shadowtable.rulesets.sr6.state import Bond, Character, Cost, Scene, World
from shadowtable.rulesets.sr6.vocabulary import EIGHT

FORCE_A_MAGIC, FORCE_A_POWER, HIGHEST_FORCE = 3, 3, 30
SKILLS = ("astral", "athletics", "close_combat", "perception")
REAGENTS = "reagents-per-dram"

action = Actions(Faculty.MAGIC)


def can_conjure(world: World, who: Character) -> bool:
    return talent.is_trained(world, who, "conjuring")


def _pool(scene: Scene, use: str, kind: str) -> Pool:
    pool = pools.skill(scene.world, scene.actor, "conjuring", field=use.capitalize())
    return foci.aiding(scene.world, pool, use, kind)


def _ask_spirit(scene: Scene, usual: int, spells: list[Pick]) -> tuple[str, Build]:
    ask, settings = scene.ask, scene.world.settings
    kind = ask.row("kind", "Spirit", settings.spirits.values())
    force = ask.number("force", "Force", 1, HIGHEST_FORCE, usual)
    rows = [settings.spirit_powers[key] for key in kind.optional]
    options, most = {row.key: row.name for row in rows if spells or row.use != "spell"}, force // FORCE_A_POWER
    label = f"Optional powers: up to {most}"
    extra = ask.many(f"powers_{kind.key}", label, options, list(options)[:most]) if most and options else []
    if len(extra) > most:
        scene.disallow(f"Force {force} gives {counted(most, 'optional power')}.")
    picks = [Pick("spirits", kind.key, force), *(Pick("spirit_powers", key) for key in (*kind.powers, *extra))]
    skills = dict.fromkeys(SKILLS, force)
    if any(settings.spirit_powers[key].use == "spell" for key in extra):
        taught = ask.row("spell", "Its spell", map(settings.row, spells))
        picks.append(next(each for each in spells if each.key == taught.key))
        skills["sorcery"] = force
    ask.note(f"{kind.about} Its allergen is {kind.allergen}.")
    attributes = {name: max(1, force + kind.shifts.get(name, 0)) for name in EIGHT} | {
        "magic": force,
        "edge": 0,
    }
    return kind.name, Build(
        talent=Talent.MAGICIAN,
        attributes=attributes,
        skills=skills,
        bonuses={"initiative_dice": 1},
        picks=tuple(picks),
        force=force,
    )


def _ask_reagents(scene: Scene, force: int) -> Cost:
    held = scene.actor.build.has("gear", REAGENTS)
    if not (
        held
        and held.count >= force
        and scene.ask.switch("reagents", f"Spend {counted(force, 'dram')} for 1 Edge")
    ):
        return costs.free

    def burn(scene: Scene) -> None:
        supplies.use_up(scene, scene.actor, "gear", REAGENTS, force)
        edge.gain(scene, scene.actor, "reagents")

    return burn


@action("summon", "Summon a spirit", group=talent.MAGIC, offered=can_conjure, topic="conjuring")
def summon(scene: Scene) -> None:
    world, summoner, magic = scene.world, scene.actor, talent.magic(scene.world, scene.actor)
    name, build = _ask_spirit(scene, min(magic, 4), summoner.build.picked("spells"))
    if build.force + sum(each.build.force for each in servants.of(world, summoner)) > FORCE_A_MAGIC * magic:
        scene.disallow(f"{summoner.name} can hold spirits of Force {FORCE_A_MAGIC * magic} in all.")
    reagents = _ask_reagents(scene, build.force)
    pool, spend = rolling.ask_test(scene, _pool(scene, "summoning", build.picks[0].key))
    drain.foretell(scene, f"is its hits on {2 * build.force} dice")
    scene.declare(
        f"{summoner.name} summons a spirit of Force {build.force}",
        costs.actions(1),
        reagents,
        edge.earning(pool),
        spend.cost,
    )
    hits = rolling.roll(scene, pool).successes
    held = opposition.by_the_world(
        scene, "The spirit resists", Part("Twice its Force", 2 * build.force), in_the_open=not scene.actor.npc
    )
    strain = drain.rolled(scene, held)
    if hits <= held:
        scene.say("No spirit comes.", verdict="No spirit")
    elif strain.fells(scene):
        scene.say("The spirit finds nobody awake to serve, and leaves.", verdict="Spirit leaves")
    else:
        form = astral.on_the_astral(world, Character(name=name, build=build), talent.ASTRAL_FORM)
        servants.arrive(
            scene, name, build, form, hits - held, rules.after_dawn_and_dusk(world.settings, world.wall_clock)
        )
    strain.land(scene)


@action("add-spirit", "Add a spirit", by=By.TABLE, group="Toolbar", prepared=True, topic="spirits")
def add_spirit(scene: Scene) -> None:
    spells = [Pick("spells", key) for key in scene.world.settings.spells]
    name, build = _ask_spirit(scene, 4, spells)
    owed = scene.ask.number("services", "Services that a banisher must wear down", 1, 20, 3)
    spirit = Character(
        name=name, build=build, npc=True, hidden=scene.ask.switch("hidden", "Hidden"), bond=Bond("", owed)
    )
    scene.declare("A spirit is here", audience=GM_ONLY)
    spirit = stage.arrive(scene, spirit.under(astral.on_the_astral(scene.world, spirit, talent.ASTRAL_FORM)))
    scene.say(f"{spirit.name} is on the astral.", spirit)
    if not spirit.hidden:
        stage.join_fight(scene, spirit)


def _banishable(world: World, who: Character) -> object:
    return can_conjure(world, who) and any(map(talent.is_spirit, world.characters.values()))


@action("banish", "Banish a spirit", group=talent.MAGIC, offered=_banishable, topic="conjuring")
def banish(scene: Scene) -> None:
    actor = scene.actor
    spirit = ask_victim(scene, filter(talent.is_spirit, aiming.targets(scene, bodiless=True)), label="Spirit")
    pool, spend = rolling.ask_test(scene, _pool(scene, "banishing", spirit.build.picks[0].key))
    drain.foretell(scene, "is twice the spirit's hits")
    scene.declare(
        f"{actor.name} banishes {spirit.name}", costs.actions(1), edge.earning(pool), spend.cost, about=[spirit]
    )
    hits = rolling.roll(scene, pool).successes
    held = opposition.by_the_world(scene, "The spirit resists", Part("Twice its Force", 2 * spirit.build.force))
    servants.wear_down(scene, spirit, hits - held, "banished")
    drain.resist(scene, 2 * held)
