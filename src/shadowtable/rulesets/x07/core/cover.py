"""Cover: how much harder someone is to notice, and the dice that they withhold to keep it while acting."""

from collections.abc import Collection
from dataclasses import replace
from enum import StrEnum

from shadowtable.engine.model.effects import Effect
from shadowtable.engine.text import signed
from shadowtable.rulesets.x07.core import crew
from shadowtable.rulesets.x07.core.pools import Pool
from shadowtable.rulesets.x07.health.hindrances import ASTRAL
from shadowtable.rulesets.x07.rigging.state import Link
from shadowtable.rulesets.x07.state import Character, Scene, World


class Realm(StrEnum):
    PHYSICAL = "physical"
    SOCIAL = "social"
    MATRIX = "matrix"  # Drone signals too.
    ASTRAL = "astral"

    @property
    def effect(self) -> str:
        return f"stealth-{self}"

    @property
    def secret_effect(self) -> str:
        """A roll made in secret overrules the open one, and leaves its chip for the player to believe in."""
        return f"secret-stealth-{self}"

    @property
    def effects(self) -> tuple[str, str]:
        return self.effect, self.secret_effect


STEALTHS = {Realm.PHYSICAL: "Sneaking", Realm.MATRIX: "Masked signal", Realm.ASTRAL: "Sneaking astrally"}
UNSEEN = (Realm.MATRIX, Realm.SOCIAL)
"""What a decker or a rigger must keep up: nothing moves, but they must not look odd."""
PURPOSES = {
    Realm.PHYSICAL: "to stay quiet",
    Realm.SOCIAL: "to stay in character",
    Realm.MATRIX: "to mask the signal",
    Realm.ASTRAL: "to stay unseen",
}


def rolled(who: Character, realm: Realm) -> Effect | None:
    """The Stealth roll that counts."""
    return who.effect(realm.secret_effect) or who.effect(realm.effect)


def best(world: World, who: Character, realm: Realm) -> int:
    """The most cover that they know of: their Stealth hits, or the team's Etiquette."""
    if realm is Realm.SOCIAL:
        return world.scrutiny.value if who.id in world.scrutiny.covers else 0
    stealth = who.effect(realm.effect)
    return stealth.level if stealth else 0


def current(world: World, who: Character, realm: Realm) -> int:
    if realm is Realm.SOCIAL:
        return world.scrutiny.covers.get(who.id, 0)
    believed, secret = map(who.effect, realm.effects)
    kept = int(believed.details.get("cover", 0)) if believed else 0
    if secret is None:
        return kept
    return min(secret.level, kept) if believed and kept < believed.level else secret.level


def stealth_effect(realm: Realm, hits: int, cover: int) -> Effect:
    return Effect(
        realm.effect,
        STEALTHS[realm],
        level=hits,
        about="Observers are harder by the Stealth hits, or by the dice withheld from the latest action.",
        doing=f"{signed(cover)} harder to detect" + (f", down from {hits}" if cover < hits else ""),
        details={"cover": cover},
    )


def at_stake(world: World, who: Character) -> tuple[Realm, ...]:
    """The realms in which what they do now could give them away."""
    if who.effect(ASTRAL):
        return (Realm.ASTRAL,)
    steering = who.rig.steering if crew.steered_by(world, who) else None
    if steering is None or steering.link is Link.SEAT:
        return (Realm.PHYSICAL, Realm.SOCIAL)
    return UNSEEN if steering.sleeved else (Realm.PHYSICAL, *UNSEEN)


def at_stake_in_magic(world: World, who: Character) -> tuple[Realm, ...]:
    """Magic shows on the astral plane, wherever it is worked."""
    return tuple(dict.fromkeys((*at_stake(world, who), Realm.ASTRAL)))


def ask_withheld(scene: Scene, realms: Collection[Realm] | None = None) -> tuple[tuple[Realm, int], ...]:
    """How many dice the actor holds back. Outside a fight they keep all of their cover, and in a fight none."""
    world, wanted = scene.world, []
    if scene.actor_id not in world.characters:
        return ()
    who = crew.mind(world, scene.actor)
    for realm in at_stake(world, who) if realms is None else realms:
        if most := best(world, who, realm):
            # Outside a fight it costs dice by default, so it is never folded away.
            with scene.ask.folded("More modifiers" if world.fighting(who) else ""):
                label, usual = f"Dice withheld {PURPOSES[realm]}", 0 if world.fighting(who) else most
                wanted.append((realm, scene.ask.scale(f"withheld_{realm}", label, range(most + 1), usual)))
    return tuple(wanted)


def withhold(scene: Scene, pool: Pool, realm: Realm, dice: int) -> Pool:
    """Takes them off a pool of the actor's, and sets their cover."""
    who = crew.mind(scene.world, scene.actor)
    if pool.who.id != who.id:
        return pool
    spared = min(dice, max(0, pool.dice.value))
    _keep(scene, who, realm, spared)
    return pool.plus(f"Withheld {PURPOSES[realm]}", -spared)


def _keep(scene: Scene, who: Character, realm: Realm, withheld: int) -> None:
    now = scene.now
    most = best(now, scene.current(who), realm)
    if not most:
        return
    cover = min(most, withheld)
    if realm is Realm.SOCIAL:
        scene.edit_world().scrutiny = replace(now.scrutiny, covers={**now.scrutiny.covers, who.id: cover})
    elif sneaking := scene.current(who).effect(realm.effect):
        scene.affect(who, replace(stealth_effect(realm, most, cover), ends=sneaking.ends))
