"""The buttons of the Matrix."""

from collections.abc import Iterator

from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.stats import while_unchanged
from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import costs
from shadowtable.rulesets.sr6.combat.moves import in_the_flesh
from shadowtable.rulesets.sr6.core import crew
from shadowtable.rulesets.sr6.health.hindrances import able
from shadowtable.rulesets.sr6.matrix import attempts, harm, ic, icons, intrusion, persona, resonance, sprites
from shadowtable.rulesets.sr6.matrix.attempts import Attempt
from shadowtable.rulesets.sr6.matrix.icons import Icon
from shadowtable.rulesets.sr6.matrix.paydata import has_copied
from shadowtable.rulesets.sr6.matrix.persona import ATTACK, PROCESSING, SLEAZE
from shadowtable.rulesets.sr6.matrix.state import ADMIN, File
from shadowtable.rulesets.sr6.state import Character, World

ICONS = {"data-spike": "zap", "brute-force": "hammer", "probe": "radar", "backdoor": "door-open"}
ICONS |= {"crack-file": "file-lock", "edit-file": "copy"}


def hack_button(world: World, actor: Character, key: str, target: str, label: str = "") -> Button | None:
    row = next((each for each in intrusion.open_to(world, actor) if each.key == key), None)
    return Button(label or row.name, "hack", actor.id, {"hack": key, "target": target}) if row else None


def _card(world: World, actor: Character, key: str, icon: Icon) -> Button | None:
    """The board and the moves ask for the same ones after every command."""
    if actor.living and icon.node:
        place, basis = (_card, actor.id, key, icon.key), (actor, icon)
        return while_unchanged(stats.of(world, actor), place, basis, lambda: _new_card(world, actor, key, icon))
    return _new_card(world, actor, key, icon)


def _new_card(world: World, actor: Character, key: str, icon: Icon) -> Button | None:
    row, figures = world.settings.hacks[key], persona.figures(world, actor)
    connected = attempts.noise_left(world, actor, actor.persona.noise) <= persona.rating(world, actor)
    if row not in intrusion.open_to(world, actor) or not (
        connected and all(figures[each] for each in (ATTACK, SLEAZE, PROCESSING))
    ):
        return None
    pool = attempts.pool_of(world, actor, Attempt(row, [icon], noise=actor.persona.noise))
    return Button(
        row.name,
        "hack",
        actor.id,
        {"hack": key, "target": icon.key},
        icon=ICONS[key],
        note=icon.name,
        pool=pool.summary,
    )


def next_step(world: World, actor: Character, icon: Icon) -> Button | None:
    """Into a host or a device, and then what one does there."""
    if not (persona.can_hack(world, actor) and icons.reaches(world, actor, icon.key)):
        return None
    held = icons.access(world, actor, icon)
    if held < ADMIN and intrusion.has_backdoor(world, actor, icon):
        return _card(world, actor, "backdoor", icon)
    if not held:
        return _card(world, actor, "brute-force" if world.fighting(actor) else "probe", icon)
    if not (icon.node and icon.node.host):
        return hack_button(world, actor, "control-device", icon.key)
    if actor.persona.host == icon.key or harm.lockers(world, actor):
        return None
    return Button(f"Enter {icon.name}", "enter-host", actor.id, {"host": icon.key}, icon="log-in")


def step_for(file: File) -> tuple[str, str]:
    """The Matrix action, and its button's label."""
    return ("crack-file", "Crack") if file.encryption else ("edit-file", "Copy")


def _file_step(world: World, actor: Character, icon: Icon) -> Button | None:
    """For the first file there that they have yet to copy. They enter a host before it is offered."""
    node = icon.node
    if not (node and icons.access(world, actor, icon) and icons.reaches(world, actor, icon.key)):
        return None
    for name, file in node.files.items() if actor.persona.host == icon.key or not node.host else ():
        key, label = step_for(file)
        if not has_copied(actor, file) and (card := _card(world, actor, key, icon)):
            return replace(
                card, label=label, note=file.name, values={"hack": key, "target": f"{icon.key}/{name}"}
            )
    return None


def _steps(world: World, actor: Character) -> Iterator[Button | None]:
    """The likeliest first. Inside a host, only what is there."""
    inside = actor.persona.host
    near = [
        icons.of_node(world, key)
        for key, node in world.nodes.items()
        if (node.known or actor.npc) and (not inside or inside in (key, node.behind))
    ]
    yield from (_file_step(world, actor, each) for each in near)
    yield from (next_step(world, actor, each) for each in near)
    if inside and actor.living and not harm.lockers(world, actor):
        yield Button("Leave the host", "enter-host", actor.id, {"host": "out"}, icon="log-out")


def foes(world: World, actor: Character) -> list[Icon]:
    """Those that they can see and would fight."""
    return [
        each
        for each in icons.in_reach(world, actor)
        if each.who and each.who.opposes(actor) and icons.is_spotted(world, actor, each)
    ]


def _is_ready(world: World, actor: Character) -> bool:
    if not (actor.build.force or actor.build.skills.get("cracking")) or actor.draft or actor.effect("panicked"):
        return False
    return (
        able(world, actor, Faculty.MATRIX)
        and costs.affords(world, actor, 1, 0)
        and persona.is_online(world, actor)
    )


def leading(world: World, actor: Character) -> list[Button]:
    """What a hacker who is at work does before anything in the flesh."""
    if actor.draft or not _is_ready(world, actor):
        return []
    if ic.prey(world, actor):
        return [Button("Attack", "ic-attack", actor.id, icon="zap", pool=ic.pool_of(world, actor).summary)]
    away = actor.build.force or (actor.effect(persona.VR) and not crew.driven(world, actor))
    targets = (
        [each for each in foes(world, actor) if away or (each.who and each.who.build.force)]
        if away or actor.persona.host or actor.persona.access
        else []
    )
    spike = _card(world, actor, "data-spike", targets[0]) if targets and world.fighting(actor) else None
    step = next((each for each in _steps(world, actor) if each and each.icon), None)
    return [each for each in (spike, step) if each and (each.pool or costs.affords(world, actor, 0, 1))]


def against(world: World, actor: Character, target: Character) -> Button | None:
    if not (actor.build.force or target.build.force or actor.effect(persona.VR)) or not _is_ready(world, actor):
        return None
    if in_the_flesh(world, actor, target) or not costs.can_attack(world, actor):
        return None
    if target in ic.prey(world, actor):
        return Button("Attack", "ic-attack", actor.id, {"target": target.id})
    icon = next((each for each in foes(world, actor) if each.key == target.id), None)
    return _card(world, actor, "data-spike", icon) if icon else None


def moves(world: World, actor: Character) -> list[Button]:
    adrift = actor.effect(persona.VR) and not crew.driven(world, actor)  # A rigger has their machine's buttons.
    if actor.draft or actor.build.force or not (adrift or persona.can_hack(world, actor)):
        return []
    key, locked, online = actor.id, harm.lockers(world, actor), persona.is_online(world, actor)
    major, minor = costs.affords(world, actor, 1, 0), costs.affords(world, actor, 0, 1)
    working = (
        major and online and not actor.effect("panicked") and persona.figures(world, actor)[PROCESSING] > 0
    )
    mode = "Leave VR" if actor.effect(persona.VR) else "Go into VR" if online else "Go online"
    unaimed = [
        each for each, pick in resonance.known(world, actor).items() if not world.settings.row(pick).aimed
    ]
    idle = not actor.persona.running and persona.programs(world, actor) and not persona.is_living(actor)
    offers = (
        (
            working,
            Button("Matrix action", "hack", key, {"hack": "perceive", "target": "silent"}, icon="terminal"),
        ),
        (
            working and unaimed,
            Button("Complex form", "thread", key, {"form": "".join(unaimed[:1])}, icon="audio-waveform"),
        ),
        (
            working and sprites.can_task(world, actor) and not sprites.held(world, actor, registered=False),
            Button("Compile", "compile", key, icon="bot"),
        ),
        (minor and not (locked or actor.effect("panicked")), Button(mode, "matrix-mode", key, icon="glasses")),
        (minor and idle and online, Button("Run programs", "configure", key, icon="app-window")),
        (major and locked, Button("Jack out", "jack-out", key, icon="unplug")),
    )
    return [button for offered, button in offers if offered]


def attacks(world: World, actor: Character) -> dict[str, Button]:
    rows = (each for each in intrusion.open_to(world, actor) if each.key in attempts.ATTACKS)
    found = {each.key: Button(each.name, "hack", actor.id, {"hack": each.key}) for each in rows}
    if resonance.SPIKE in resonance.known(world, actor):
        found[resonance.SPIKE] = Button("Resonance Spike", "thread", actor.id, {"form": resonance.SPIKE})
    return found
