from shadowtable.engine.actions.events import Fell


def is_out(world, character):
    return character.bruises >= world.settings.boxes


def bruise(scene, character, bruises):
    was_out = is_out(scene.now, scene.current(character))
    scene.edit(character).bruises = min(bruises, scene.now.settings.boxes)
    if is_out(scene.now, scene.current(character)) and not was_out:
        scene.say(f"{character.name} is out cold.", character)
        scene.tell(Fell(character.id))
