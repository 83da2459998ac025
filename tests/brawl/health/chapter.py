from shadowtable.engine.actions import stage
from shadowtable.engine.actions.events import Fell, on_character
from shadowtable.engine.model.faculties import ALL_BUT_LIFE, Hindrance
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Health
from shadowtable.engine.system.widgets import Glance, Track


def is_out(world, character):
    return character.bruises >= world.settings.boxes


def mark(scene, character, _track, bruises):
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


CHAPTER = Chapter(listeners=[on_character(Fell, stage.let_go)])
HEALTH = Health(glance=glance, is_out=is_out, damage=lambda who: who.bruises, hindrances=hindrances, mark=mark)
