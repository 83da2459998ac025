"""What all kinds of Talking have in common."""

from dataclasses import dataclass, replace

from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.frozen import drafted
from shadowtable.rulesets.x07.combat import costs
from shadowtable.rulesets.x07.core import cover, planes, pools, rolling
from shadowtable.rulesets.x07.core.cover import Realm
from shadowtable.rulesets.x07.core.pools import Pool
from shadowtable.rulesets.x07.legwork.state import Bearing
from shadowtable.rulesets.x07.state import Character, Scene

ATTITUDES = ("conned", "suspicious", "charmed", "cowed", "hostile")
TOPICS = {"interrogation": "intimidation"}


@dataclass(frozen=True)
class Conversation:
    scene: Scene
    speaker: Character
    listener: Character  # Who may not be on the table.

    def pool(self, use: str) -> Pool:
        pool = pools.skill(self.scene.world, self.speaker, f"talking.{use}")
        return replace(pool.harder("Toxicity", planes.toxicity(self.listener)), topic=TOPICS.get(use, use))

    def their_pool(self, test: str) -> Pool:
        return pools.skill(self.scene.world, self.listener, test)

    def ask_harder(self, label: str) -> int:
        return rolling.ask_harder(self.scene, label, range(-1, 5))

    def begin(self, pool: Pool, verb: str, *, may_fake: bool = False) -> Pool:
        """Finish the form. Only a speaker who pretends to belong withholds dice."""
        scene = self.scene
        undercover = may_fake and cover.best(scene.world, self.speaker, Realm.SOCIAL)
        faking = undercover and scene.ask.switch("faking", "Pretends to belong to this subculture", True)
        pool = rolling.circumstances(scene, [Realm.SOCIAL] if faking else [])(pool)
        rolling.show(scene, pool)
        scene.declare(
            f"{self.speaker.name} {verb} {self.listener.name}",
            costs.primary("talking"),
            about=[self.speaker, self.listener],
        )
        return pool

    def leave(self, attitude: str, news: str) -> None:
        """The listener's new attitude replaces any earlier one."""
        scene = self.scene
        scene.say(
            f"{self.listener.name} {news}.",
            self.speaker,
            self.listener,
            verdict=scene.now.settings.legwork_conditions[attitude].name,
            tone=Tone.EFFECT,
        )
        if self.listener.id in scene.now.characters:
            effect = scene.now.settings.legwork_conditions[attitude].effect(source=self.speaker.id)
            scene.lift(self.listener, *ATTITUDES)
            scene.affect(self.listener, effect)

    def edit_bearing(self) -> Bearing:
        """The speaker's, whose hour starts again."""
        self.scene.edit(self.speaker).bearing, bearing = drafted(self.scene.current(self.speaker).bearing)
        bearing.age = 0
        return bearing
