"""In every system the map gives range, cover and sight, and says whom an area catches."""

from functools import cache
from math import dist
from random import Random

import pytest

from shadowtable.campaign.commands import Act, Prepared
from shadowtable.campaign.prospects import prospect
from shadowtable.campaign.table import execute
from shadowtable.campaign.views import View
from shadowtable.engine.actions.action import Action, By
from shadowtable.engine.actions.map_forms import OVERRULE
from shadowtable.engine.content.picks import Pick
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import GM, Seat, player_of
from shadowtable.errors import IllegalError
from shadowtable.geometry.shapes import Point
from tests.conformance.test_secrecy import received
from tests.support.improvising import SameFace, is_over, standing
from tests.support.maps import OFFICE, THE_FIVE, MappedTable, with_its_map
from tests.support.table import Table

each_system = pytest.mark.parametrize("system", THE_FIVE)
GRENADES = {"x07": "grenade", "minced": "frag-grenade"}  # Where the demo party has none.
CHOSEN_WITHOUT_A_MAP = {"range", "cover", "distance", "metres", "caught", "near"}


def armed(table, icon):
    """The first of the party who is offered such a card in their turn, and the card."""
    for runner in table.party:
        table.fight_until(runner)
        for card in table.view(runner.id).moves:
            if card.icon == icon and card.action not in ("cast", "spray"):
                return runner, card
    raise AssertionError(f"Nobody has a {icon}.")


def give(table, who, pick):
    def perform(scene):
        scene.declare("A gift")
        scene.edit(who).build = replace(who.build, picks=(*who.build.picks, pick))

    table.send(Prepared(Action("give", "Give", perform, By.TABLE)))


def facing(system, icon):
    """With the card's holder at the left, and everyone else out of the way."""
    table, runner, card = _facing(system, icon)
    return table.again(), runner, card


@cache
def _facing(system, icon):
    table = MappedTable(system)
    if icon == "bomb" and system in GRENADES:
        give(table, table.party[0], Pick("weapons", GRENADES[system]))
    for each in table.bring_foes():
        table.put(each, 29, 11)
    runner, card = armed(table, icon)
    for each in table.party:
        table.put(each, *((2, 6) if each.id == runner.id else (29, 1)))
    return table, runner, card


@each_system
def test_the_demo_fight_is_played_on_a_map_with_nobody_choosing_a_range(system):
    table = with_its_map(system)
    table.act("start-fight", encounter=next(iter(table.world.encounters)))
    table.answer_everything()
    ruleset, attacks = table.state.ruleset, 0
    while not is_over(ruleset, table.world) and table.world.fight.round < 3:
        actor = table[table.world.fight.current]
        by = player_of(actor) or None
        rows = [each for each in table.view(by).figures if each.against and each.line]
        if target := next(
            (each for each in rows if not any(x in each.line for x in ("no line", "out of"))), None
        ):
            button = target.against
            shown = table.form(button.action, button.actor, by=by, **button.values)
            asked = {each.name for each in shown.form.fields if each.fold != OVERRULE}
            assert not asked & CHOSEN_WITHOUT_A_MAP and target.line in shown.form.notes
            if not (shown.problem or shown.form.warnings):
                table.act(button.action, button.actor, by=by, **button.values)
                table.answer_everything()
                attacks += 1
        elif metres := ruleset.combat.footing.left(table.world, actor):
            places, layout = table.world.map.places, table.world.layout
            here, foes = places[actor.id], standing(ruleset, table.world, npc=not actor.npc)
            corner = layout.path(here, min((places[each.id] for each in foes), key=lambda x: dist(x, here)))[0]
            to = layout.as_far_as(here, here.towards(corner, min(metres, dist(here, corner)) - 0.1)).rounded()
            table.act("move-token", actor.id, by=by, x=to.x, y=to.y)
        table.act("next-turn")
        table.answer_everything()
    assert attacks >= 6 and any(map(ruleset.health.damage, table.world.characters.values()))


@each_system
def test_an_encounter_that_brings_its_map_shows_only_those_in_view(system):
    table = with_its_map(system)
    table.act("start-fight", encounter=next(iter(table.world.encounters)))
    table.answer_everything()
    foes = [each for each in table.world.characters.values() if each.npc and not each.owner]
    assert all(table.world.fighting(each) for each in foes)
    assert {table.world.map.places[each.id] for each in foes if each.hidden} == {OFFICE, Point(24, 2)}


@pytest.mark.parametrize(
    ("system", "in_the_open", "behind_the_crate", "none"),
    [
        ("x07", "14 m · medium · no cover", "14 m · medium · trench cover", "open"),
        ("minced", "14 m · medium · no cover", "14 m · medium · high cover +4", "none"),
        ("sr2", "14 m · short · no cover", "14 m · short · partial cover", "none"),
        ("sr6", "14 m · near · no cover", "14 m · near · Cover III", "0"),
        ("d20", "47 ft · normal · no cover", "47 ft · normal · ¾ cover", "none"),
    ],
)
def test_the_line_and_the_odds_follow_the_map_unless_the_gm_overrules(
    system, in_the_open, behind_the_crate, none
):
    table, runner, card = facing(system, "crosshair")
    foe = table.foes[0]

    def shown(by=None, **values):
        return table.form(card.action, runner.id, by=by, **card.values, target=foe.id, **values).form

    def hits(form):
        return form.forecasts[0].chances["Hits"]

    table.put(foe, 16, 6)
    exposed = shown()
    assert exposed.sightline == in_the_open
    table.put(foe, 15.7, 9)
    assert shown().sightline == shown(runner.id, cover=none).sightline == behind_the_crate
    assert hits(shown()) < hits(shown(cover=none)) == hits(exposed)

    table.put(foe, *OFFICE)
    with pytest.raises(IllegalError, match="no line of sight"):
        table.act(card.action, runner.id, by=runner.id, **card.values, target=foe.id)
    assert shown().warnings == [f"{runner.name} has no line of sight to {foe.name}."]
    assert not table.view().figure(foe.id).chances


@each_system
def test_a_blow_must_reach(system):
    table, runner, card = facing(system, "sword")
    foe = table.foes[0]
    table.put(foe, 9, 6)
    with pytest.raises(IllegalError, match="23 ft away" if system == "d20" else "7 m away"):
        table.act(card.action, runner.id, by=runner.id, **card.values, target=foe.id)
    table.put(foe, 3.5, 7.5)
    table.act(card.action, runner.id, by=runner.id, **card.values, target=foe.id)


@each_system
def test_a_tapped_foe_is_attacked_with_a_weapon_that_reaches(system):
    table, runner, gun = facing(system, "crosshair")
    foe, fields = table.foes[0], table.form("attack", runner.id, **gun.values).form.fields
    table.put(foe, 10, 6)
    weapons = next(each.options for each in fields if each.name == "weapon")
    short = next(x for x in weapons if table.form("attack", runner.id, target=foe.id, weapon=x).form.barred)

    def last_used(scene):
        scene.declare("A blow was struck")
        scene.edit_turn(runner).last = {"weapon": short, "range": "close"}

    table.send(Prepared(Action("strike", "Strike", last_used, By.TABLE)))
    assert table.view().figure(foe.id).chances
    button = next(each.against for each in table.view(runner.id).figures if each.id == foe.id)
    assert button.values["weapon"] != short
    table.act(button.action, button.actor, by=runner.id, **button.values)


def test_a_drag_shows_the_odds_and_the_movement_from_where_it_is():
    table, runner, _card = facing("x07", "crosshair")
    foe = table.foes[0]
    table.put(foe, 15.7, 9)
    before, left = table.view().figure(foe.id), table.state.ruleset.combat.footing.left(table.world, runner)
    round_the_crate = prospect(table.state, GM, runner.id, Point(16, 5))
    assert round_the_crate.aims[foe.id].chances["Hits"] > before.chances["Hits"] and round_the_crate.objection
    own = prospect(table.state, Seat(runner.id), runner.id, Point(3, 6))
    assert (own.metres, own.left, own.objection) == (1, left - 1, "")
    assert own.aims[foe.id].line.startswith("13 m") and not own.aims[foe.id].chances
    assert not prospect(table.state, Seat(runner.id), runner.id, Point(16, 5)).aims


def harmed(table, before):
    """Who was named in a line or rolled since then."""
    entries = [entry for record in table.state.history[len(before.history) :] for entry in record.entries]
    rolled = {card.who for entry in entries for card in entry.cards}
    return rolled | {key for entry in entries for line in entry.lines for key in line.about}


@each_system
def test_a_grenade_catches_friends_and_the_hidden_but_not_those_behind_a_wall(system):
    table, runner, card = facing(system, "bomb")
    friend = next(each for each in table.party if each.id != runner.id)
    foe, sneak, shielded, *_ = table.foes
    table.act("hide", sneak.id)
    table.act("sneak-on-map", sneak.id)
    for each, place in (
        (runner, (12, 1)),
        (foe, (21, 1)),
        (friend, (20, 1)),
        (sneak, (21, 2)),
        (shielded, (22.5, 1)),
    ):
        table.put(each, *place)
    aim = {**card.values, "x": "21.2", "y": "1.2"}
    notes = " ".join(table.form(card.action, runner.id, by=runner.id, **aim).form.notes)
    assert foe.name in notes and friend.name in notes and sneak.name not in notes and shielded.name not in notes
    before = table.state
    for step in range(20):
        # The throw is made until it lands near enough.
        table.state = execute(
            before,
            Seat(runner.id),
            Act(action=card.action, actor=runner.id, values=aim, throw="keep"),
            Random(step),
        )
        assert not any("hidden" in each.title for each in table.prompts)
        table.answer_everything()
        assert shielded.id not in harmed(table, before)
        if {foe.id, friend.id, sneak.id} <= harmed(table, before):
            break
    else:
        raise AssertionError("It never caught all three.")
    assert sneak.name not in repr(View(table.state, Seat(runner.id)).log[0])


@each_system
def test_where_the_unseen_stand_makes_no_difference_to_a_player(system):
    table, runner, card = facing(system, "crosshair")
    for each in table.party:
        table.put(each, 2, 6)
    foe, other = table.foes[0], Table(state=table.state, then_random=True)
    table.put(foe, 23, 1)
    other.act("move-token", foe.id, x=29, y=4)
    assert received(table.state, Seat(runner.id), 0) == received(other.state, Seat(runner.id), 0)
    attack = Act(action=card.action, actor=runner.id, values={**card.values, "target": foe.id})
    refusals = set()
    for each in (table, other):
        with pytest.raises(IllegalError) as refusal:
            execute(each.state, Seat(runner.id), attack, SameFace(0))
        refusals |= {
            str(refusal.value),
            each.form(attack.action, runner.id, by=runner.id, **attack.values).problem,
        }
    assert len(refusals) == 1


@pytest.mark.parametrize(
    ("system", "spell"),
    [
        ("x07", "fireball"),
        ("minced", "fireball"),
        ("sr2", "fireball"),
        ("sr6", "fireball"),
        ("d20", "fireball"),
    ],
)
def test_an_area_spell_is_aimed_at_a_point_and_the_gm_can_spare_someone(system, spell):
    table = MappedTable(system)
    foe, sneak, shielded, *others = table.bring_foes()
    caster = next(each for each in table.party if any(x.key == "cast" for x in table.view().actions(each.id)))
    if not caster.build.has("spells", spell):
        give(table, caster, Pick("spells", spell, 4 if system == "sr2" else 1))
    table.act("hide", sneak.id)
    table.act("sneak-on-map", sneak.id)
    for each, place in (
        (foe, (21, 1)),
        (sneak, (21, 2)),
        (shielded, (22.5, 1)),
        *((x, (29, 11)) for x in others),
    ):
        table.put(each, *place)
    aim, before = {"spell": spell, "x": "21.2", "y": "1.2"}, table.state
    assert f"In the area: {foe.name}." in table.form("cast", caster.id, by=caster.id, **aim).form.notes
    assert f"In the area: {sneak.name}." in table.form("cast", caster.id, spared=foe.id, **aim).form.notes
    for each in table.form("cast", caster.id, **aim).form.forecasts:
        assert "Hits" not in each.chances or each.against in (foe.name, sneak.name)
    table.act("cast", caster.id, by=caster.id, throw="hand", **aim)
    table.enter(4)
    table.answer_everything()
    assert harmed(table, before) & {foe.id, sneak.id, shielded.id} == {foe.id, sneak.id}


@each_system
@pytest.mark.parametrize("by_the_gm", [False, True])
def test_an_area_spell_catches_someone_round_a_corner_and_players_are_not_told(system, by_the_gm):
    table = facing(system, "crosshair")[0]
    table.act("end-fight")
    table.answer_everything()
    foe, unseen, *_ = table.foes
    caster = next(each for each in table.party if any(x.key == "cast" for x in table.view().actions(each.id)))
    if not caster.build.has("spells", "fireball"):
        give(table, caster, Pick("spells", "fireball", 4 if system == "sr2" else 1))
    for each in table.party:
        table.put(each, 2, 6)
    table.act("door", x=25.5, y=5)
    table.put(foe, 25.5, 6)
    table.put(unseen, 25.5, 4.5)
    before, told = table.state, len(table.view(caster.id).log)
    table.act(
        "cast", caster.id, by=None if by_the_gm else caster.id, throw="hand", spell="fireball", x=25.5, y=5.5
    )
    table.enter(4)
    table.answer_everything()
    assert {foe.id, unseen.id} <= harmed(table, before)
    news = repr(table.view(caster.id).log[:-told])
    assert "Fireball" in news and foe.name in news and unseen.name not in news


def test_a_scattered_grenade_gives_each_their_own_distance():
    table = MappedTable("sr2")
    thrower = next(each for each in table.party if each.build.picked("grenades"))
    onward, aside, *others = table.bring_foes()
    for each, place in ((thrower, (2, 6)), (onward, (19, 6)), (aside, (16, 9)), *((x, OFFICE) for x in others)):
        table.put(each, *place)
    for each in table.party:
        table.put(each, 2, 6)
    table.act("grenade", thrower.id, x=13, y=6, throw="hand")
    for count in (0, 6, 1):  # No successes, 6 m of scatter, straight on.
        table.enter(count)
    table.answer_everything()
    assert "It lands 6 m off." in table.said
    resisted = {card.who: card.title for card in table.entry.cards if card.title.startswith("Body against")}
    assert resisted == {onward.id: "Body against 10S", aside.id: "Body against 6S"}


@each_system
def test_running_is_offered_and_wins_more_metres(system):
    table, runner, _card = facing(system, "crosshair")
    left = table.state.ruleset.combat.footing.left
    walk, run = left(table.world, table[runner.id]), table.view(runner.id).moves[-1]
    table.act(run.action, runner.id, by=runner.id, **run.values)
    table.answer_everything()
    assert left(table.world, table[runner.id]) >= 1.5 * walk


def test_d20_sees_who_is_in_melee():
    table, runner, card = facing("d20", "crosshair")
    foe, friend = table.foes[0], next(each for each in table.party if each.id != runner.id)
    table.put(foe, 10, 6)

    def hits(**values):
        return (
            table.form(card.action, runner.id, target=foe.id, **card.values, **values)
            .form.forecasts[0]
            .chances["Hits"]
        )

    alone = hits()
    table.put(friend, 10, 7.5)
    assert hits() < hits(melee="no") == alone


@pytest.mark.parametrize(
    ("system", "action", "values"),
    [("d20", "spray", {}), ("sr6", "attack", {"weapon": "steyr-tmp", "mode": "fa"})],
)
def test_a_spray_catches_those_round_a_point(system, action, values):
    table = MappedTable(system)
    if "weapon" in values:
        give(table, table.party[0], Pick("weapons", values["weapon"]))
    one, other, *rest = table.bring_foes()
    for each, place in ((one, (10, 5.3)), (other, (10, 6.7)), *((x, (10, 10)) for x in rest)):
        table.put(each, *place)
    forms = (
        table.form(action, each.id, by=each.id, x=10, y=6, **values).form
        for each in table.party
        if any(offered.key == action for offered in table.view().actions(each.id))
    )
    form = next(each for each in forms if each.area)
    assert f"In the area: {one.name} and {other.name}." in form.notes
    assert system != "sr6" or form.forecasts[0].against in (one.name, other.name)
