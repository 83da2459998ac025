"""A run from the first Probe to the morning after."""

from shadowtable.engine.model.clock import HOUR, MINUTE
from tests.sr6.matrix.test_intrusion import HOST, decker, hack, hunted, score
from tests.support.dice import successes


def inside(**file):
    table = decker(player=True)
    table.dice.then_random = True
    table.act("add-node", name="Plant")
    table.act("add-node", name="Safe", rating=1, ic=[])
    table.act("add-file", node="node-safe", contents="The ledger", **file)
    table.act("grant-access", "Ann", node="node-safe")
    table.act("enter-host", "Ann", by="Ann", host="node-safe")
    return table


def press_the_first_button(table):
    button = table.view("Ann").moves[0]
    table.dice.ahead = [5] * int(button.pool.split()[0]) + [2] * 10 if button.pool else []
    table.act(button.action, "Ann", by="Ann", **button.values)
    table.answer_everything()
    return button.label, button.note


def test_inside_a_host_the_buttons_lead_to_its_file_and_the_copy_outlasts_the_run():
    table = inside(encryption=1)
    steps = [press_the_first_button(table) for _ in range(3)]
    assert steps == [("Crack", "Paydata"), ("Copy", "Paydata"), ("Leave the host", "")]
    assert table.view("Ann").board[0].items[-1].value == "Open, copied"
    table.act("jack-out", "Ann", by="Ann")
    (files,) = (each for each in table.view("Ann").sheet(table.id("Ann")) if each.title == "Files")
    assert (files.gear, [(each.label, each.note) for each in files.items]) == (
        True,
        [("Paydata", "The ledger")],
    )
    table.act("pass-file", "Ann", by="Ann", to="Cal")
    assert [len(table[who].persona.files) for who in ("Ann", "Cal")] == [0, 1]


def test_a_form_s_button_names_what_it_will_do():
    table = inside()
    forms = (("matrix-mode", {}), ("enter-host", {"host": "out"}), ("hack", {"hack": "edit-file"}))
    verbs = [table.form(action, "Ann", by="Ann", **values).form.verb for action, values in forms]
    assert verbs == ["Go into hot-sim VR", "Leave the host", "Copy it"]


def test_a_probe_takes_its_minute_unless_the_gm_says_otherwise_or_a_friend_bleeds():
    table = decker(player=True)
    table.dice.then_random, start = True, table.world.clock

    def probe(**options):
        table.act("hack", "Ann", hack="probe", target=HOST, **options)
        table.answer_everything()
        return (table.world.clock - start) // MINUTE

    assert [probe(by="Ann"), probe(by="Ann", clock=False), probe(clock=False)] == [1, 2, 2]
    table.give("Cal", "bleeding")
    assert probe(by="Ann") == 2


def test_a_probe_s_minute_counts_toward_overwatch_once():
    table = decker()
    hack(table, "brute-force", successes(1, 9), successes(0, 10))
    before = score(table)
    hack(table, "probe", successes(3, 11), successes(0, 10), clock=True)
    assert score(table) - before == 20


def test_a_repair_takes_its_hours():
    table, ic = hunted("killer", engineering=4)
    table.act("ic-attack", ic, dice=[successes(1, 8), successes(0, 9), successes(3, 5)])
    table.act("reboot", "Ann")
    start = table.world.clock
    table.act("repair-device", "Ann", clock=True, dice=[successes(1, 9), successes(1, 8)])
    assert table.world.clock - start == 2 * HOUR


def test_an_alert_outlasts_the_intruder_but_not_the_night():
    table, _ic = hunted("killer")
    table.act("reboot", "Ann")
    assert (table.said[-1], table.world.nodes[HOST].alarmed) == (
        "Killer IC leaves: nobody is left to hunt.",
        True,
    )
    table.act("pass-time", amount=8, unit="hours")
    assert (table.said, table.world.nodes[HOST].alarmed) == (["Vault is no longer on alert."], False)


def test_ic_is_damaged_and_crashes():
    table, ic = hunted("killer")
    table.dice.ahead = [*[5] * 3, *[2] * 60]
    table.act("hack", "Ann", hack="data-spike", target=ic)
    assert "Killer IC takes 6 boxes of Matrix damage." in table.said
    assert table.state.ruleset.glance(table.world, table[ic]).state == "Badly damaged"
    table.dice.ahead = [*[5] * 3, *[2] * 60]
    table.act("hack", "Ann", hack="data-spike", target=ic)
    assert "Killer IC crashes." in table.said
