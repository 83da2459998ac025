"""Complex forms."""

from typing import NamedTuple

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.actions.targeting import ask_key
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY
from shadowtable.engine.text import counted
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr6.combat import costs
from shadowtable.rulesets.sr6.core import edge, pools, rolling
from shadowtable.rulesets.sr6.core.pools import Pool
from shadowtable.rulesets.sr6.core.rolling import Spend
from shadowtable.rulesets.sr6.core.rules import net_hits
from shadowtable.rulesets.sr6.health import injury
from shadowtable.rulesets.sr6.magic import drain
from shadowtable.rulesets.sr6.magic.shelves import named
from shadowtable.rulesets.sr6.magic.sustaining import Upkeep
from shadowtable.rulesets.sr6.matrix import (
    attempts,
    harm,
    icons,
    intrusion,
    nodes,
    outcomes,
    overwatch,
    passing,
    persona,
)
from shadowtable.rulesets.sr6.matrix.attempts import Attempt
from shadowtable.rulesets.sr6.matrix.icons import Guard, Icon
from shadowtable.rulesets.sr6.matrix.persona import FIREWALL, MENU
from shadowtable.rulesets.sr6.matrix.tables import ComplexForm
from shadowtable.rulesets.sr6.settings import ROUND
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.tables import Damage
from shadowtable.rulesets.sr6.vocabulary import MATRIX_DEFENSE

SPIKE = "resonance-spike"

action = Actions(Faculty.MATRIX)


class Threading(NamedTuple):
    pick: Pick
    target: Icon | None = None
    file: str = ""
    noise: int = 0
    pool: Pool | None = None  # With its modifiers and Edge, if it has any.
    spend: Spend = rolling.NO_EDGE


def key_of(form: Pick) -> str:
    return f"{form.key}:{form.option}".rstrip(":")


def known(world: World, who: Character) -> dict[str, Pick]:
    if not (persona.is_living(who) and persona.is_online(world, who)):
        return {}
    return {key_of(each): each for each in who.build.picked("forms")}


def pool_of(world: World, who: Character, form: ComplexForm, noise: int = 0) -> Pool:
    pool = pools.skill(world, who, form.skill, field="Complex Forms", attribute="resonance")
    return pool.plus("Noise", -attempts.noise_left(world, who, noise))._replace(title=form.name)


def _guard(world: World, form: ComplexForm, icon: Icon) -> Guard:
    return icons.guard(world, icon, form.resisted_by, (FIREWALL, FIREWALL))


def _ask_target(scene: Scene, pick: Pick) -> Threading:
    world, actor, among = scene.world, scene.actor, icons.in_sight(scene)
    if pick.key == "editor":
        holders = (each for each in among if icons.is_in(actor, each.network))
        return Threading(pick, *intrusion.ask_file(scene, holders))
    if pick.key == "infusion":
        among.insert(0, icons.of(world, actor))
    elif pick.key == "stitches":
        among = [each for each in among if each.who and persona.is_sprite(each.who)]
    elif pick.key in ("tattletale", "pulse-storm"):
        among = [each for each in among if each.who and not persona.ic_of(world, each.who)]
    elif pick.key == SPIKE:
        among = [
            each for each in among if intrusion.fits(world, actor, world.settings.hacks["data-spike"], each)
        ]
    by_key = {each.key: each for each in among}
    names = {key: each.name for key, each in by_key.items()}
    harms = pick.key in (SPIKE, "diffusion", "tattletale", "pulse-storm")
    return Threading(pick, by_key[ask_key(scene, "Target", names, harms=harms)])


def ask_threading(scene: Scene) -> Threading:
    ask, world, actor, forms = scene.ask, scene.world, scene.actor, known(scene.world, scene.actor)
    pick = forms[ask.one("form", "Form", {key: named(world.settings, each) for key, each in forms.items()})]
    form = world.settings.row(pick)
    ask.note(form.about)
    order = _ask_target(scene, pick) if form.aimed else Threading(pick)
    with ask.folded(rolling.MORE):
        noise = attempts.ask_noise(scene)[1] if form.aimed else 0
    pool, spend = rolling.ask_test(scene, pool_of(world, actor, form, noise), form.threshold + 1)
    if pick.key == SPIKE and order.target and ask.forecasts:
        ask.forecasts[-1] = attempts.forecast(
            scene, pool, order.target, _guard(world, form, order.target), 0, soaked=False
        )
    drain.foretell(scene, form.fading)
    return order._replace(noise=noise, pool=pool, spend=spend)


@action.ordered(
    "thread", "Use a complex form", ask=ask_threading, group=MENU, offered=known, topic="technomancers"
)
def thread(scene: Scene, order: Threading) -> None:
    world, actor, icon, form = scene.world, scene.actor, order.target, scene.world.settings.row(order.pick)
    pool, title = order.pool or pool_of(world, actor, form), named(world.settings, order.pick)
    attempts.check_connection(scene, order.noise)
    if pool.fails == "untrained":
        raise IllegalError(f"{form.name} needs a rank in {form.skill.capitalize()}.")
    if icon and icon.node and (file := icon.node.files.get(order.file)) and file.encryption:
        raise IllegalError(f"{file.name} is encrypted: crack it first.")
    rating = actor.build.skills.get("electronics", 0) + persona.rating(world, actor)
    lead = rating - icons.defense_rating(world, icon) if icon and form.resisted_by else 0
    scene.declare(
        f"{actor.name} threads {title}{f' on {icon.name}' if icon else ''}",
        costs.actions(1),
        attempts.edge_award(lead, icons.keeper(world, icon) if icon else None),
        edge.earning(pool),
        order.spend.cost,
        about=[icon.who if icon else None],
        felt=bool(icon and icon.who and not icon.who.hidden and form.resisted_by),
        audience=GM_ONLY if icon and icon.node and not icon.node.known else EVERYONE,
    )
    hits = rolling.roll(scene, pool).successes
    held = _guard(world, form, icon).roll(scene) if icon and form.resisted_by and hits else form.threshold
    net = net_hits(hits, held)
    if order.file and icon:
        outcomes.land(scene, Attempt(world.settings.hacks["edit-file"], [icon], order.file), icon, net)
    elif order.pick.key == "static-bomb" and hits:
        _vanish(scene, form, hits)
    elif net or (net == 0 and order.pick.key in ("puppeteer", "static-veil")):
        (_sustain if form.sustained else _at_once)(scene, order, max(1, net))
    else:
        scene.say(f"{title} comes to nothing.", verdict="Form fails")
    drain.resist(scene, form.fading)
    passing.after_a_major(scene)


def _vanish(scene: Scene, form: ComplexForm, hits: int) -> None:
    """One who is hidden resists in secret, and nothing is said of them."""
    world, actor = scene.world, scene.actor
    watchers = [
        each
        for each in icons.in_reach(world, actor)
        if (each.who and each.who.opposes(actor) and actor.id not in each.who.persona.access)
        or (each.node and each.node.alarmed and icons.is_in(actor, each.key))
    ]
    scene.say(f"Static fills the Matrix around {actor.name}.", verdict="A burst of static", tone=Tone.EFFECT)
    for icon in sorted(watchers, key=lambda each: bool(each.node)):  # A host's IC leaves once it is lost.
        seen = not icon.who.hidden if icon.who else icons.is_spotted(world, actor, icon)
        if net_hits(hits, _guard(world, form, icon).roll(scene, secret=not seen)) is not None:
            outcomes.hide_from(scene, icon, audience=EVERYONE if seen else GM_ONLY)


def _at_once(scene: Scene, order: Threading, net: int) -> None:
    key, icon = order.pick.key, order.target
    who = icon.who if icon else None
    if key == SPIKE and icon:
        harm.damage(scene, icon, net, soaked=False)
        nodes.alert(scene, icon)
        return
    scene.say(f"It works, with {counted(net, 'hit')}.", verdict="It works", tone=Tone.GOOD)
    if key == "cleaner":
        overwatch.change(scene, scene.actor, -net)
    elif key == "tattletale" and who:
        overwatch.change(scene, who, net)
    elif key == "pulse-storm" and who:
        noise = (Modifier("noise", net),)
        scene.affect(who, Effect(key, f"Pulse Storm {net}", noise, net, ends=scene.now.clock + 2 * ROUND))
    elif key == "stitches" and who:
        injury.heal(scene, who, net, Damage.PHYSICAL)


def _sustain(scene: Scene, order: Threading, net: int) -> None:
    actor, pick, icon, settings = scene.actor, order.pick, order.target, scene.world.settings
    title, about = named(settings, pick), settings.row(pick).about
    kept, subject, effect = Upkeep(scene, title), actor, Effect("form", title, about=about)
    if pick.key in ("diffusion", "infusion") and icon and pick.option in icon.figures:
        figure, sign = icon.figures[pick.option], 1 if pick.key == "infusion" else -1
        net = min(net, figure, settings.most_augmentation) if sign > 0 else min(net, figure - 1)
        if icon.who:
            subject = icon.who
            effect = replace(effect, modifiers=(Modifier(pick.option, sign, per_level=True),))
        else:
            effect = replace(effect, details={"node": icon.key, "attribute": pick.option, "sign": sign})
    elif pick.key == "resonance-channel":
        effect = replace(effect, modifiers=(Modifier("noise", -1, per_level=True),))
    elif pick.key == "mirrored-persona":
        effect = replace(effect, modifiers=(Modifier(MATRIX_DEFENSE, 1, per_level=True),))
    elif pick.key == "emulate":
        effect = replace(effect, details={"program": pick.option})
    elif pick.key == "static-veil" and icon:
        effect = replace(effect, details={"veils": icon.network})
    if net <= 0:
        scene.say(f"{title} can change nothing more.", verdict="Form fails")
        return
    kept.lay(subject, effect, net)
    kept.hold()
    news = f"{icon.name} is under control." if pick.key == "puppeteer" and icon else f"{title} holds, at {net}."
    scene.say(news, icon.who if icon else None, verdict="It takes hold", tone=Tone.EFFECT)
    overwatch.change(scene, actor, 0)
