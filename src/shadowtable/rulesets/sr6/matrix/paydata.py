"""What becomes of a file, and of whoever touches one with a data bomb."""

from collections.abc import Callable
from operator import attrgetter

from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.paydata import Paydata
from shadowtable.engine.model.seats import player_of
from shadowtable.engine.system import paydata
from shadowtable.rulesets.sr6.matrix import harm, icons, nodes
from shadowtable.rulesets.sr6.matrix.attempts import Attempt
from shadowtable.rulesets.sr6.matrix.persona import MENU
from shadowtable.rulesets.sr6.matrix.state import File
from shadowtable.rulesets.sr6.state import Character, Scene

action = paydata.actions(MENU, "files", attrgetter("living"))

Result = tuple[File, str, str]
"""The file afterwards, what is said of it, and the verdict."""


def _now(scene: Scene, order: Attempt) -> File:
    return scene.now.nodes[order.targets[0].key].files[order.file]


def _save(scene: Scene, order: Attempt, file: File) -> None:
    node = scene.now.nodes[key := order.targets[0].key]
    nodes.put(scene, key, replace(node, files={**node.files, order.file: file}))


def touch(scene: Scene, order: Attempt) -> None:
    file = _now(scene, order)
    if file.bomb and file.bomber != scene.actor_id:
        _save(scene, order, replace(file, bomb=0, bomber=""))
        scene.say(f"A data bomb on {file.name} goes off.")
        harm.damage(scene, icons.of(scene.world, scene.actor), 2 * file.bomb)


def work_on(scene: Scene, order: Attempt, net: int) -> None:
    file, actor = _now(scene, order), scene.actor
    changed, news, verdict = RESULTS[order.hack.key](file, order, net)
    _save(scene, order, replace(changed, bomber=actor.id) if order.hack.key == "set-bomb" else changed)
    scene.say(f"{file.name} {news}.", actor, verdict=verdict, tone=Tone.GOOD)
    if order.hack.key == "edit-file" and file.contents:
        scene.say(f"It {'said' if order.words else 'says'}: {file.contents}", audience=player_of(actor))
    if order.hack.key == "edit-file" and not order.words:
        # A sprite's copy would leave with it.
        master = scene.now.characters.get(actor.bond.master) if actor.bond else None
        paydata.keep(scene, master or actor, Paydata(file.name, file.contents))


def has_copied(who: Character, file: File) -> bool:
    return Paydata(file.name, file.contents) in who.persona.files.values()


def _edit(file: File, order: Attempt, _net: int) -> Result:
    if order.words:
        return replace(file, contents=order.words), "is changed", "File changed"
    return file, "is copied", "File copied"


RESULTS: dict[str, Callable[[File, Attempt, int], Result]] = {
    "edit-file": _edit,
    "encrypt-file": lambda file, _, net: (replace(file, encryption=net), f"has encryption {net}", "Encrypted"),
    "crack-file": lambda file, _, _net: (replace(file, encryption=0), "is open", "Cracked"),
    "set-bomb": lambda file, _, net: (replace(file, bomb=net), f"has a data bomb of rating {net}", "Bomb set"),
    "disarm-bomb": lambda file, _, _net: (replace(file, bomb=0, bomber=""), "is safe to touch", "Disarmed"),
}
