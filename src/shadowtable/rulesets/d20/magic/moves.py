"""The buttons that lead to spells."""

from shadowtable.engine.model.frozen import replace
from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.combat import arms, costs, lingering
from shadowtable.rulesets.d20.combat.attacks import latest
from shadowtable.rulesets.d20.combat.moves import card
from shadowtable.rulesets.d20.magic import casting
from shadowtable.rulesets.d20.magic.tables import Working
from shadowtable.rulesets.d20.state import Character, World


def leading(world: World, actor: Character) -> list[Button]:
    """Their latest bolt, or else their first."""
    if not casting.can_cast_now(world, actor):
        return []
    last = latest(world, actor).get("weapon")
    bolts = (each for each in arms.weapons(stats.of(world, actor)) if each.group == arms.SPELL)
    likeliest = sorted(bolts, key=lambda each: each.key != last)[:1]
    return [
        *(
            replace(card(world, actor, "cast", each), values={"spell": each.key}, icon="zap")
            for each in likeliest
        ),
        Button("Cast", "cast", actor.id, icon="sparkles"),
    ]


def against(world: World, actor: Character, target: Character) -> Button | None:
    """A caster who last threw a free bolt is offered another."""
    last = latest(world, actor).get("weapon", "")
    again = any(each.key == last and not each.cost for each in casting.known(world, actor))
    if not (again and costs.has_action(world, actor)) or lingering.charmer(actor) == target.id:
        return None
    return Button("Cast", "cast", actor.id, {"spell": last, "target": target.id})


def attacks(world: World, who: Character) -> dict[str, Button]:
    spells = (each for each in casting.known(world, who) if each.working is Working.BOLT)
    return {each.key: Button(each.name, "cast", who.id, {"spell": each.key}) for each in spells}
