"""A blow that nobody can duck: a direct spell, or a strike on the astral."""

from typing import NamedTuple

from shadowtable.dice.pools import Successes
from shadowtable.rulesets.sr6.combat.blows import Blow
from shadowtable.rulesets.sr6.core import edge, opposition
from shadowtable.rulesets.sr6.core.pools import Pool
from shadowtable.rulesets.sr6.core.rules import net_hits
from shadowtable.rulesets.sr6.health import injury
from shadowtable.rulesets.sr6.health.rules import Hit, land
from shadowtable.rulesets.sr6.state import Scene


class Duel(NamedTuple):
    blow: Blow
    soak: Pool | None = None

    def show(self, scene: Scene) -> None:
        self.blow.show(scene, self.soak.for_odds if self.soak else Successes(0))

    def play(self, scene: Scene, hits: int) -> None:
        target, harm = self.blow.target, self.blow.harm
        net = net_hits(hits, opposition.resisted(scene, self.blow.defense, self.blow.spend) if hits else 0)
        if net is None:
            scene.say(f"{target.name} holds it off.", target, verdict="Resisted")
            return
        hit, code = Hit(net, harm.damage + net, harm.damage + net), harm._replace(damage=harm.damage + net).code
        if self.soak:
            roller = edge.rationed(scene, self.soak)._replace(title=f"Soak {code}").roller()
            hit = land(scene.play(scene.world.settings, soak=roller), harm, net, self.soak.roll)
        scene.say(f"It hits {target.name} for {code}.", target)
        injury.wound_within(scene, target, hit.boxes, harm.kind)
