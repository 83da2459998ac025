from tests.support.table import Table


def faces(table, by=None):
    return {each.name: (each.initials, each.look) for each in table.view(by).faces.values()}


def test_nobody_shares_initials_and_no_two_players_a_colour():
    table = Table()
    table.act("add-npcs", count=12)
    seen = faces(table)
    assert (seen["Samurai Sue"][0], seen["Silver Skye"][0], seen["Ganger 12"]) == ("SS", "SK", ("G12", "foe"))
    assert len(set(seen.values())) == len(seen)
    assert len({look for _initials, look in seen.values()}) == 7


def test_someone_hidden_changes_nobodys_face():
    table = Table()
    table.act("add-npcs", name="Gary Grim")
    before = faces(table, "sue")
    table.act("add-npcs", name="Gail Grey", where="hidden")
    assert faces(table, "sue") == before == {name: faces(table)[name] for name in before}
