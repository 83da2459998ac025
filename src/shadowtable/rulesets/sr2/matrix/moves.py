"""The buttons that the Matrix offers."""

from shadowtable.dice.roll import dice_count
from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat import costs
from shadowtable.rulesets.sr2.matrix import cybercombat, grid, ic, intrusion, pools, presence, utilities
from shadowtable.rulesets.sr2.matrix.tables import Role
from shadowtable.rulesets.sr2.state import Character, World


def attacks(world: World, who: Character) -> dict[str, Button]:
    return (
        {"matrix": Button("A Matrix attack", "matrix-attack", who.id)}
        if cybercombat.targets(world, who)
        else {}
    )


def _dice(world: World, who: Character, level: int) -> str:
    """With the pool dice that its form opens on."""
    return dice_count(level + min(level, pools.left(world, who) // (2 if world.fighting(who) else 1)))


def moves(world: World, actor: Character) -> list[Button]:
    key, left = actor.id, costs.actions_left(world, actor)
    whole = left == costs.COMPLEX
    if actor.build.ice:
        dice = dice_count(grid.rating(world, actor))
        if whole and cybercombat.targets(world, actor):
            return [Button("Attack", "matrix-attack", key, icon="bug", pool=dice)]
        task = whole and ic.task(world, actor)
        return [Button(task, "ic-acts", key, at_once=True, icon="siren")] if task else []
    if not actor.persona.jacked_in:
        can = whole and presence.can_jack_in(world, actor) and not presence.obstacle(world, actor)
        return [Button("Jack in", "jack-in", key, icon="plug")] if can else []
    buttons = _in_a_node(world, actor) if whole else []
    exits = {} if grid.guards(world, actor) else intrusion.exits(world, actor)
    if left and any(not grid.node(world, each).locked_by for each in list(exits)[:1]):
        buttons.append(Button("Enter a node", "enter-node", key, icon="door-open"))
    if whole or not presence.is_gripped(world, actor):
        buttons.append(
            Button("Jack out", "jack-out", key, at_once=not presence.is_gripped(world, actor), icon="unplug")
        )
    return buttons


def _in_a_node(world: World, actor: Character) -> list[Button]:
    key, guards, node = actor.id, grid.guards(world, actor), grid.here(world, actor)
    runnable, note = utilities.runnable(world, actor), f"TN {node.rating}, needs {node.colour.needed}"
    buttons = [
        Button(
            row.name,
            "run-utility",
            key,
            {"utility": each},
            icon="venetian-mask",
            note=note,
            pool=_dice(world, actor, level),
        )
        for each, (row, level) in runnable.items()
        if row.role is Role.FOOL
    ][:2]
    if any(map(actor.opposes, cybercombat.targets(world, actor))):
        buttons += [
            Button(
                row.name,
                "matrix-attack",
                key,
                {"utility": each},
                icon="zap",
                note=note,
                pool=_dice(world, actor, level),
            )
            for each, (row, level) in cybercombat.weapons(world, actor).items()
            if row.role is Role.ATTACK
        ]
    if not guards and intrusion.operations(world, actor):
        skill = pools.computer(stats.of(world, actor))
        buttons.append(
            Button("Operate", "operate", key, icon="terminal", note=note, pool=_dice(world, actor, skill))
        )
    return [*buttons, Button("Run a utility", "run-utility", key, icon="play")] if runnable else buttons
