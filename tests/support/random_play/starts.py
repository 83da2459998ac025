"""The tables at which random play begins. Each has secrets to keep."""

from functools import cache
from random import Random

from shadowtable.campaign.actions.scenes import playing
from shadowtable.campaign.commands import Prepared
from shadowtable.campaign.founding import demo_campaign
from shadowtable.engine.model.world import Loot
from shadowtable.files.shipped.reading import FIGHT, with_the_run
from tests.support.improvising import party
from tests.support.random_house_rules import HouseRuled, everything_editable

LURKER, CURSE, ALARM, ASIDE = "Xyzzy", "Plugh", "Frotz", "Yoho"
PAY = {"karma": 200, "nuyen": 500_000}


@cache
def shipped(system):
    return with_the_run(demo_campaign(system))


def starts(system, seed):
    """By name: in the street, in a fight, in the shipped run and on its map, and under odd house rules."""
    table = HouseRuled(system, seed)

    def after(state, action, actor="", **values):
        table.state = state
        table.act(action, actor, **values)
        table.answer_everything()
        return table.state

    def with_secrets(state):
        pay = {name: PAY[name] for name in state.ruleset.downtime.usual_pay(state.world)}
        state = after(state, "pay", **pay)
        state = after(state, "add-npcs", name=LURKER, where="hidden")
        state = after(state, "add-effect", party(state)[0], condition="", name=CURSE, secret=True)
        state = after(state, "start-countdown", name=ALARM, amount=1, unit="minutes")
        return after(state, "roll", text=f"3d6 # {ASIDE}", secret=True)

    street = after(with_secrets(table.state), "add-npcs")
    everyone = list(street.world.characters)
    for edit, *where in Random(seed).sample(everything_editable(street.world.settings), 12):
        getattr(table, edit)(*where)
    ruled = table.state

    with_secrets(shipped(system).state)
    table.send(Prepared(playing(system, FIGHT, "Lot 114", [], Loot(900))))
    run = table.state
    return {
        "street": street,
        "fight": after(street, "start-fight", who=everyone),
        "run": run,
        "fight on a map": after(run, "start-fight"),
        "house rules": after(ruled, "start-fight", who=everyone),
    }
