from shadowtable.engine.actions import stage
from shadowtable.engine.actions.events import Fell, NightBegan, on_any, on_character
from shadowtable.engine.model.faculties import ALL_BUT_LIFE, Hindrance
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Health
from shadowtable.engine.system.widgets import Glance, Track


def is_out(world, character):
    return character.bruises >= world.settings.boxes


def bruise(scene, character, bruises):
    was_out = is_out(scene.now, scene.current(character))
    scene.edit(character).bruises = min(bruises, scene.now.settings.boxes)
    if is_out(scene.now, scene.current(character)) and not was_out:
        scene.say(f"{character.name} is out cold.", character)
        scene.tell(Fell(character.id))


def hindrances(world, character):
    return [Hindrance("Out cold", ALL_BUT_LIFE)] if is_out(world, character) else []


def glance(world, character):
    out, track = is_out(world, character), Track("bruises", "Bruises", character.bruises, world.settings.boxes)
    return Glance("Brawler", "Out cold" if out else "", out, tracks=(track,))


def sleep_it_off(scene):
    for character in scene.everyone():
        bruise(scene, character, 0)


CHAPTER = Chapter(listeners=[on_any(NightBegan, sleep_it_off), on_character(Fell, stage.let_go)])
HEALTH = Health(
    glance=glance,
    is_out=is_out,
    damage=lambda who: who.bruises,
    hindrances=hindrances,
    mark=lambda scene, who, _track, marked: bruise(scene, who, marked),
)
