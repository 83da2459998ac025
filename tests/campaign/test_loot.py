"""Loot changing hands, in memory."""

from dataclasses import replace

import pytest

from shadowtable.campaign import goods
from shadowtable.campaign.actions.scenes import playing
from shadowtable.campaign.commands import Prepared
from shadowtable.campaign.drafts import pick_key
from shadowtable.campaign.founding import beginning_with
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.world import Loot, LootRow
from shadowtable.errors import InputError
from shadowtable.rulesets import SYSTEMS
from shadowtable.web.rendering import regions
from tests.support.improvising import party
from tests.support.table import Table

HAUL = Loot(901, (LootRow("Ledger", 3000), LootRow("Carton", 600, 4)))


def with_a_haul(system="x07", haul=HAUL):
    table = Table(system, then_random=True)
    table.send(Prepared(playing(system, "scene", "Vault", [], haul)))
    return table


def key_of(table, name):
    return next(key for key, each in table.world.goods.items() if each.name == name)


def changed(table, who, **fields):
    characters = {**table.world.characters, who: replace(table[who], **fields)}
    table.state = beginning_with(table.state.system, replace(table.world, characters=characters))


def belongings(table, who):
    return goods.belongings(table.state.ruleset, table.world, table[who])


def knock_out(table, who):
    for track in table.view().figure(table.id(who)).glance.tracks:
        if track.tone != "luck" and not table.view().figure(table.id(who)).glance.out:
            table.act("mark", who, track=track.key, marked=0 if track.bar else track.size)
            table.answer_everything()


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_fallen_are_searched_once_and_it_can_all_be_undone(system):
    table = Table(system, then_random=True)
    me = party(table.state)[0]
    table.act("add-npcs", name="Lookout")
    with pytest.raises(InputError, match="Whom"):
        table.act("search-fallen", me, by=me, who="Lookout")
    knock_out(table, "Lookout")
    before, carried = table.state.document, belongings(table, "Lookout")

    table.act("search-fallen", me, by=me)
    assert (
        {each.name for each in table.world.goods.values()} == {each.name for each in carried.values()} != set()
    )
    assert not belongings(table, "Lookout")
    assert next(iter(carried.values())).name in regions(table.view(me))["gear"]
    with pytest.raises(InputError):
        table.act("search-fallen", me, by=me)
    table.act("fence-loot", me, by=me, items=list(table.world.goods))
    percent = table.state.ruleset.cast.fence(table.world, table[me]).percent
    worth = sum(each.worth + each.fittings_worth for each in carried.values())
    assert (table.world.stashed_nuyen, table.world.goods) == (worth * percent // 100, {})

    table.undo(me)
    table.undo(me)
    assert table.state.document == before


@pytest.mark.parametrize("system", SYSTEMS)
def test_all_that_a_runner_carries_goes_through_the_stash_and_comes_back_the_same(system):
    table = Table(system)
    me = party(table.state)[0]
    before = belongings(table, me)
    for key in before:
        table.act("give-gear", me, by=me, item=key, to="stash")
    assert before and not belongings(table, me)
    assert not any(
        each["table"] in ("ware", "implants") for x in table.world.goods.values() for each in x.picks
    )
    for key in table.world.goods:
        table.act("take-loot", me, by=me, item=key)
    assert sorted(map(repr, belongings(table, me).values())) == sorted(map(repr, before.values()))


def test_a_gun_changes_hands_with_its_fittings_and_its_rounds_and_a_second_is_carried():
    table = Table("sr6")
    giver, taker = party(table.state)[:2]
    gun = replace(
        next(x for x in table[giver].build.picked("weapons") if table.world.settings.row(x).ammo), name="Old"
    )
    sight = Pick("accessories", next(iter(table.world.settings.accessories)), host=gun.handle)
    for _ in range(2):
        build = replace(table[giver].build, picks=(*table[giver].build.picks, gun, sight))
        changed(table, giver, build=build, fired={gun.handle: 3})
        table.act("give-gear", giver, by=giver, item=pick_key(gun), to=taker)
        assert (sight in table[giver].build.picks, table[giver].fired) == (False, {})
        assert [each for each in table[taker].build.picks if each in (gun, sight)] == [gun, sight]
        assert table[taker].fired == {gun.handle: 3}
    (spare,) = table.world.goods.values()
    assert (spare.holder, spare.condition) == (taker, {"fired": {gun.handle: 3}})


def test_of_two_who_take_the_same_thing_the_second_is_told_and_gets_nothing():
    table = with_a_haul()
    table.act("find-loot")
    ledger, cartons = key_of(table, "Ledger"), key_of(table, "Carton")
    table.act("take-loot", "sue", by="sue", item=ledger)
    with pytest.raises(InputError, match="someone else was quicker"):
        table.act("take-loot", "rae", by="rae", item=ledger)
    table.act("take-loot", "sue", by="sue", item=cartons, count=2)
    with pytest.raises(InputError, match="from 1 to 2"):
        table.act("take-loot", "rae", by="rae", item=cartons, count=4)
    held = {(each.name, each.holder): (each.count, each.worth) for each in table.world.goods.values()}
    assert held["Carton", "sue"] == held["Carton", goods.FOUND] == (2, 1200)
    assert table.view("sue").accounts("sue")[0].bookings[0].note == "Took 2 × Carton"


def test_a_fee_is_split_to_the_last_nuyen():
    table = with_a_haul()
    before = {key: table[key].nuyen for key in ("sue", "rae")}
    table.act("find-loot", loot="nuyen")
    table.act("clear-loot", "sue", by="sue")
    with pytest.raises(InputError, match="Paid by"):
        table.act("split-fee", by="sue", nuyen=10**6, **{"from": ""})
    table.act("split-fee", by="sue", who=list(before), **{"from": goods.STASH})
    assert [table[key].nuyen - had for key, had in before.items()] == [450, 450]
    stash = table.view().accounts()[-1]
    assert table.world.stashed_nuyen == sum(each.nuyen for each in stash.bookings) == 1


def test_loot_that_is_not_found_makes_no_difference_to_a_player():
    def received(haul):
        table = with_a_haul(haul=haul)
        table.act("find-loot", loot="0")
        pages = regions(table.view("sue"))
        forms = [table.form(each, "sue", by="sue").form.fields for each in ("take-loot", "fence-loot")]
        return (
            pages["gear"],
            pages["board"],
            forms,
            table.said,
            [x.key for x in table.view("sue").actions("sue")],
        )

    assert received(HAUL) == received(Loot(0, HAUL.rows[:1]))
    assert "Ledger" in received(HAUL)[0]
