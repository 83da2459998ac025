"""The pictures on the GM's tabs and on a phone."""

import pytest

from shadowtable.web.rendering import regions
from tests.support.fights import demo


def pictures(table, by=None):
    view = table.view(by)
    return view.pictures(view.board)


@pytest.mark.parametrize("system", ["x07", "minced", "sr2", "sr6"])
def test_the_matrix_tab_offers_the_gm_its_set_up(system):
    table, adding = demo(system), "node" if system == "minced" else "add-node"
    table.act(adding, name="Vault")
    (matrix,) = (each for each in pictures(table) if each.style == "network")
    assert adding in [each.action for each in matrix.set_up]
    assert f"action={adding}&" in regions(table.view())["pictures"]
    assert not any(
        each.set_up for key in table.world.characters if not table[key].npc for each in pictures(table, key)
    )


@pytest.mark.parametrize(
    ("system", "magician", "looks", "mundane"),
    [
        ("x07", "rikki", "perceive", "sue"),
        ("minced", "vesper", "perceive", "razor"),
        ("sr2", "obsidian", "perceive", "fenris"),
        ("sr6", "juniper", "perceive-astrally", "patch"),
        ("d20", "garnet", "cross-planes", "bulwark"),
    ],
)
def test_the_astral_comes_first_for_those_on_it_and_not_at_all_for_a_mundane(system, magician, looks, mundane):
    table = demo(system)
    table.act(looks, magician)
    assert pictures(table, magician)[0].style == "planes"
    assert "planes" not in [each.style for each in pictures(table, mundane)]


def test_a_magician_who_is_not_on_the_astral_has_it_last():
    table = demo("sr6")
    table.act("add-spirit")
    table.act("add-node", name="Vault", known=True)
    assert [each.style for each in pictures(table, "juniper")] == ["network", "planes"]
