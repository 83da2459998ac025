"""Spending karma on spells and Complex Forms."""

from shadowtable.engine.actions import ledger
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.rulesets.minced.build import Talent
from shadowtable.rulesets.minced.core.passives import ANCHORED
from shadowtable.rulesets.minced.magic import talent, workings
from shadowtable.rulesets.minced.magic.tables import Spell
from shadowtable.rulesets.minced.matrix.tables import ComplexForm
from shadowtable.rulesets.minced.state import Character, Scene, World

action = Actions(Faculty.LIFE)


def _between_runs(world: World, actor: Character) -> bool:
    return actor.playable and not (actor.draft or world.fighting(actor))


def _new_spells(world: World, actor: Character) -> list[Spell]:
    if not (_between_runs(world, actor) and talent.has_magic(world, actor)):
        return []
    schools = talent.schools(world.settings, actor.build)
    return [
        spell
        for spell in world.settings.spells.values()
        if spell.school in schools
        and spell.force <= talent.highest_force(world, actor, spell.school)
        and not actor.build.has("spells", spell.key)
    ]


def _loose_spells(world: World, actor: Character) -> list[Spell]:
    spells = talent.castable(world, actor) if _between_runs(world, actor) else []
    return [spell for spell in spells if spell.can_be_anchored and not workings.pointless(world, spell, actor)]


def _new_forms(world: World, actor: Character) -> list[ComplexForm]:
    learns = _between_runs(world, actor) and actor.build.talent is Talent.TECHNOMANCER
    return [form for form in world.settings.forms.values() if learns and not actor.build.has("forms", form.key)]


def _loose_forms(world: World, actor: Character) -> list[ComplexForm]:
    picks = actor.build.picked("forms") if _between_runs(world, actor) else []
    return [world.settings.row(pick) for pick in picks if pick.grade != ANCHORED]


@action("learn-spell", "Learn a spell", group="Karma and nuyen", offered=_new_spells, topic="awakened")
def learn_spell(scene: Scene) -> None:
    spell = scene.ask.row("spell", "Spell", _new_spells(scene.world, scene.actor))
    scene.ask.note(workings.describe(scene.actor, spell))
    _gain(scene, f"learns {spell.name}", Pick("spells", spell.key), spell.force)


@action("anchor", "Anchor a spell", group="Karma and nuyen", offered=_loose_spells, topic="awakened")
def anchor(scene: Scene) -> None:
    spell = scene.ask.row("spell", "Spell", _loose_spells(scene.world, scene.actor))
    scene.ask.note("From then on it is always in effect on its caster.")
    karma = scene.world.settings.anchor_karma * spell.force
    _gain(scene, f"anchors {spell.name}", Pick("spells", spell.key, grade=ANCHORED), karma)
    scene.lift(scene.actor, f"spell-{workings.family(spell)}")


@action(
    "learn-form", "Learn a Complex Form", group="Karma and nuyen", offered=_new_forms, topic="technomancers"
)
def learn_form(scene: Scene) -> None:
    form = scene.ask.row("form", "Complex Form", _new_forms(scene.world, scene.actor))
    scene.ask.note(form.about)
    _gain(scene, f"learns {form.name}", Pick("forms", form.key), form.force)


@action("echo", "Make an Echo", group="Karma and nuyen", offered=_loose_forms, topic="technomancers")
def echo(scene: Scene) -> None:
    form = scene.ask.row("form", "Complex Form", _loose_forms(scene.world, scene.actor))
    scene.ask.note("From then on it is always on.")
    karma = scene.world.settings.anchor_karma * form.force
    _gain(scene, f"makes {form.name} an Echo", Pick("forms", form.key, grade=ANCHORED), karma)


def _gain(scene: Scene, deed: str, new: Pick, karma: int) -> None:
    actor = scene.actor
    scene.declare(f"{actor.name} {deed}", ledger.price(deed[0].upper() + deed[1:], karma=karma))
    build = scene.current(actor).build
    kept = (pick for pick in build.picks if (pick.table, pick.key) != (new.table, new.key))
    scene.edit(actor).build = replace(build, picks=(*kept, new))
