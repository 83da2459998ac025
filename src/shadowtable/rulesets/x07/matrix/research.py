"""Finding things out: searches, scans, forensics and encrypted files."""

from dataclasses import replace
from fractions import Fraction

from shadowtable.dice.pools import Successes
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import drafted
from shadowtable.engine.model.paydata import Paydata
from shadowtable.engine.model.seats import player_of
from shadowtable.engine.rules.odds import chance, exact
from shadowtable.engine.system import paydata
from shadowtable.engine.text import counted, listed
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.core import cover, rolling
from shadowtable.rulesets.x07.core.cover import Realm
from shadowtable.rulesets.x07.core.rules import Check
from shadowtable.rulesets.x07.health import hindrances
from shadowtable.rulesets.x07.matrix import attempts, detection, icons, presence
from shadowtable.rulesets.x07.matrix.attempts import GROUP
from shadowtable.rulesets.x07.matrix.state import File
from shadowtable.rulesets.x07.settings import LEVELS, Play, Settings
from shadowtable.rulesets.x07.state import Character, Scene, World

FINER_DETAIL = 2
ENCRYPTION_PER_LEVEL = 2

action = Actions(Faculty.MATRIX)


def helped(play: Play, check: Check, helpers: tuple[int, ...]) -> int:
    """The hits of a search. Each helper adds one die's success, and `helpers` says how many roll together."""
    own = play.roll("search", check.roll(play.settings))
    more = (play.roll(f"help {n}", Successes(dice, glitches=False)) for n, dice in enumerate(helpers))
    return check.hits(own + sum(more))


@action("search", "Matrix search", group=GROUP, offered=icons.is_equipped, topic="matrix-search")
def search(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    harder = world.settings.semi_public_limit
    kinds = {"public": "Public", "semi-public": f"Semi-public (harder by {harder})", "corporate": "Corporate"}
    kind = ask.one("facts", "The facts are", kinds)
    subject = ask.text("subject", "About (optional)", most=80)
    friends = [
        each
        for each in scene.party()
        if each.id != actor.id and hindrances.can(world, each, Faculty.MATRIX) and not actor.npc
    ]
    helpers = ask.characters("helpers", "Helped by, for a die each", friends, required=False) if friends else []
    pool = attempts.computer(scene, "matrix-search", "Semi-public", harder * (kind != "public"), covert=False)

    def with_help() -> dict[str, Fraction]:
        return (
            {"With help": chance(exact(world.settings, helped, pool.check, (len(helpers),)), bool)}
            if helpers
            else {}
        )

    rolling.show(scene, pool, with_help)
    attempts.needs_a_link(scene)
    if kind == "corporate":
        scene.disallow("Corporate data is never public. Deck into a node that holds it.")
    scene.declare(
        f"{actor.name} searches the matrix{f': {subject}' if subject else ''}", attempts.takes_an_action
    )
    advice = {
        f"help {n}": Roller(
            each,
            "Help with a search",
            verdict=lambda more: f"{counted(more, 'success', 'successes')} more",
            unasked=True,
            topic="matrix-search",
            needs=Faculty.MATRIX,
        )
        for n, each in enumerate(helpers)
    }
    hits = helped(scene.play(world.settings, search=pool.roller(), **advice), pool.check, (1,) * len(helpers))
    found = "finer details too" if hits >= FINER_DETAIL else "the coarse facts"
    scene.say(
        f"{counted(hits, 'hit')}: {found}." if hits else "Nothing turns up.",
        verdict=("Found in detail" if hits >= FINER_DETAIL else "Found") if hits else "Nothing found",
        tone=Tone.GOOD if hits else Tone.PLAIN,
    )


def _can_scan(world: World, actor: Character) -> bool:
    return icons.is_equipped(world, actor) and (actor.npc or actor.build.has_simlink)


@action("scan", "Scan for devices", group=GROUP, offered=_can_scan, topic="wireless")
def scan(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    target = scene.ask.character(
        "target",
        "Whom",
        (each for each in scene.others() if not each.stands_with(actor) and each.kind is not Kind.IC),
    )
    pool = rolling.circumstances(scene, ())(replace(detection.perception(world, actor), topic="wireless"))
    rolling.show(scene, pool)
    scene.declare(
        f"{actor.name} scans {target.name}",
        attempts.takes_an_action,
        about=[target],
        audience=attempts.audience(actor),
    )
    if rolling.roll(scene, pool) <= cover.current(world, target, Realm.MATRIX):
        scene.say("The scan shows nothing.", verdict="Nothing found")
        return
    found = [
        f"{each.name} (System {each.system})" for each in icons.of_character(world, target) if not each.beamed
    ]
    scene.say(
        f"On the air: {listed(found)}." if found else "The scan shows nothing.",
        actor,
        target,
        verdict="Devices found" if found else "Nothing found",
        tone=Tone.GOOD if found else Tone.PLAIN,
    )
    if found and not actor.npc:
        scanned = tuple(dict.fromkeys((*scene.now.matrix.scanned, target.id)))
        matrix = presence.edit(scene)
        matrix.scanned, matrix.scanned_at = scanned, scene.now.clock


@action("forensics", "Forensics", group=GROUP, offered=icons.is_equipped, topic="matrix-detection")
def forensics(scene: Scene) -> None:
    """As with a check for intruders, the limit is kept off the roll."""
    world, actor = scene.world, scene.actor
    side = (each for each in scene.everyone() if each.stands_with(actor))
    own = (device for each in side for device in icons.of_character(world, each))
    within_reach = {each.key: each for each in (*icons.nodes_known(world, scene.seat), *own)}
    device = within_reach[
        scene.ask.aimed("device", "In", {key: each.name for key, each in within_reach.items()})
    ]
    pool = attempts.computer(scene, "matrix-detection", covert=False)
    rolling.show(scene, pool)
    scene.declare(
        f"{actor.name} looks for traces in {device.name}",
        attempts.takes_an_action,
        about=[device.owner],
        audience=attempts.audience(actor),
    )
    hits = rolling.roll(scene, pool)
    traces = (each for each in world.matrix.traces if each.device == device.key and each.who != actor.id)
    found = [each for each in traces if each.hits is not None and hits > each.hits]
    scene.say(
        "Someone has been reading or writing here." if found else "No trace is found.",
        verdict="Traces found" if found else "No trace",
        tone=Tone.GOOD if found else Tone.PLAIN,
    )
    for trace in found:
        if intruder := scene.now.characters.get(trace.who):
            scene.say(f"The persona was {intruder.name}'s.", intruder)


def usual_encryption(settings: Settings) -> int:
    return ENCRYPTION_PER_LEVEL * (list(LEVELS).index(settings.level) + 1 + settings.encryption_by_power)


@action("add-file", "Hand out an encrypted file", by=By.TABLE, group=GROUP, topic="encryption", prepared=True)
def add_file(scene: Scene) -> None:
    ask = scene.ask
    name = ask.name("name", "Name", "Paydata")
    encryption = ask.number("encryption", "Encryption", 0, 20, usual_encryption(scene.world.settings))
    contents = ask.text("contents", "What it says, once cracked (optional)")
    scene.declare(f"The team has an encrypted file: {name}")
    presence.edit(scene).files = {**scene.now.matrix.files, scene.new_id(): File(name, encryption, contents)}


def crackable(world: World, actor: Character) -> dict[str, File]:
    files = world.matrix.files.items() if icons.is_equipped(world, actor) else ()
    return {key: file for key, file in files if not file.cracked and actor.id not in file.failed}


@action("decrypt", "Crack a file", group=GROUP, offered=crackable, topic="encryption")
def decrypt(scene: Scene) -> None:
    actor, files = scene.actor, crackable(scene.world, scene.actor)
    key = scene.ask.aimed("file", "Which", {key: each.name for key, each in files.items()})
    file = files[key]
    pool = attempts.computer(
        scene, "encryption", "Encryption", max(0, file.encryption - scene.world.settings.reaching_decrypts)
    )
    scene.ask.note("There is no second try.")
    paydata.check_for_room(actor)
    rolling.show(scene, pool)

    def has_a_try(scene: Scene) -> None:
        _edit_file(scene, key).failed = (*file.failed, actor.id)

    scene.declare(f"{actor.name} works on {file.name}", attempts.takes_an_action, has_a_try)
    if not rolling.roll(scene, pool):
        scene.say(f"It is beyond {actor.name}. Someone else must try.", verdict="Not cracked")
        return
    _edit_file(scene, key).cracked = True
    scene.say(f"{file.name} is cracked.", verdict="Cracked", tone=Tone.GOOD)
    paydata.keep(scene, actor, Paydata(file.name, file.contents))
    if file.contents:
        scene.say(file.contents, audience=player_of(actor))


@action(
    "remove-file",
    "Remove a file",
    by=By.TABLE,
    group=GROUP,
    offered=lambda world, _: world.matrix.files,
    topic="encryption",
)
def remove_file(scene: Scene) -> None:
    files = scene.world.matrix.files
    key = scene.ask.aimed("file", "Which", {key: each.name for key, each in files.items()})
    scene.declare(f"The file is gone: {files[key].name}")
    presence.edit(scene).files = {each: file for each, file in files.items() if each != key}


def _edit_file(scene: Scene, key: str) -> File:
    """One that the GM has removed meanwhile stays gone."""
    files = scene.now.matrix.files
    after, file = drafted(files.get(key) or scene.world.matrix.files[key])
    if key in files:
        presence.edit(scene).files = {**files, key: after}
    return file
