"""Acrobatics in a fight: getting past a foe, through their space, or away."""

from shadowtable.engine.actions import map_forms, moving
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.actions.targeting import likeliest_first
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.maps import FOOT
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.combat import costs, lingering
from shadowtable.rulesets.d20.combat.blows import TUMBLED
from shadowtable.rulesets.d20.core import pools, rolling
from shadowtable.rulesets.d20.magic.tables import Lasts
from shadowtable.rulesets.d20.state import Character, Scene, World
from shadowtable.rulesets.d20.vocabulary import DISENGAGED

_WAYS = {
    "past": "Past someone: DC 15",
    "through": "Through a foe's space: DC 20",
    "away": "Disengage as a bonus action: DC 20",
}
_DCS = {"past": 15, "through": 20, "away": 20}
_FEET = {"past": 5, "through": 10}  # A foe's space is difficult ground.

action = Actions()


def can_tumble(world: World, who: Character) -> bool:
    return world.fighting(who) and who.build.kind.living and stats.of(world, who).speed > 0


@action("tumble", "Tumble", group="Move", offered=can_tumble, topic="tumbling")
def tumble(scene: Scene) -> None:
    world, actor, own = scene.world, scene.actor, stats.of(scene.world, scene.actor)
    way, foe = scene.ask.one("way", "How", _WAYS), None
    if way != "away":
        standing = (each for each in scene.others() if not stats.is_out(each))
        foe = scene.ask.character("foe", "Whom", likeliest_first(scene, standing))
        if way == "through" and abs(stats.of(world, foe).size.steps - own.size.steps) > 1:
            scene.disallow(f"{foe.name} is more than one size from {actor.name}.")
        if way == "through":
            map_forms.check_reach(scene, actor, foe)
    check = pools.skill_check(world, actor, "acrobatics", rolling.ask_circumstances(scene, [actor]))
    rolling.show_against(scene, check, _DCS[way])
    title = f"{actor.name} tumbles {way}{f' {foe.name}' if foe else ''}"
    scene.declare(title, costs.movement(_FEET[way]) if foe else costs.bonus_action, about=[foe])
    if not rolling.passes(scene, check._replace(topic="tumbling"), _DCS[way]):
        stopped = ", and stops in front of them" * (way == "through")
        scene.say(f"{actor.name} provokes an opportunity attack{stopped}.", verdict="Provokes an attack")
        if way == "through":
            scene.edit_turn(actor).rooted = True
        return
    scene.say(f"{actor.name} provokes no attack.", verdict="Gets clear", tone=Tone.GOOD)
    if foe and way == "through":
        moving.send_beside(scene, actor, foe, _FEET["past"] * FOOT.metres)
    if foe is None:
        scene.affect(actor, world.settings.conditions[DISENGAGED].effect())
    elif own.ranks[TUMBLED]:
        opening = Effect(TUMBLED, "Acrobatic Strike", doing="on the next melee attack", details={"foe": foe.id})
        scene.affect(actor, lingering.timed(scene.now, opening, Lasts.THROUGH_OWN_TURN, actor))
