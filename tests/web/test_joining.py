"""Taking a seat, and the addresses at which a phone can."""

import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import shadowtable.web
from shadowtable.web.addresses import lan_addresses
from tests.support.client import Client
from tests.support.server import Server, adapter

CHARACTER_FILE = (Path(__file__).parents[1] / "files/saved/character.json").read_bytes()
TAPS = {
    "a character": {"data": {"character": "sue"}},
    "a new character": {"data": {"start": "", "name": "Wren"}},
    "an import": {"data": {}, "files": {"file": CHARACTER_FILE}},
}


@pytest.fixture(scope="module")
def server(tmp_path_factory, installed):
    with Server(tmp_path_factory.mktemp("joining"), copying=installed, lan=True) as running:
        yield running


@pytest.fixture
def gm(server):
    gm = Client.gm(server.gm_link)
    yield gm
    for character in seated(gm):
        gm.post(f"{gm.base}free/{character}")


def seated(gm):
    return re.findall(r'data-post="free/(\w+)"', gm.get("players").text)


def characters(gm):
    return len(gm.bot().get("view").json()["characters"])


class JoinPage:
    """A phone whose taps get no cookie back: a browser drops the answer to a tap that another follows."""

    def __init__(self, gm):
        self.url, self.path = gm.url, gm.join_path()
        page = Client(self.url).http.get(self.path)
        self.csrf, self.key = page.cookies["csrftoken"], re.search(r'name="key" value="(.+?)"', page.text)[1]

    def tap(self, data, **files):
        phone = Client(self.url).http
        phone.cookies["csrftoken"] = self.csrf
        return phone.post(self.path, data={"csrfmiddlewaretoken": self.csrf, "key": self.key, **data}, **files)


def name_on(page):
    assert page.url.path.startswith("/play/"), page.text
    return re.search("<h1>(.+?)</h1>", page.text)[1]


@pytest.mark.parametrize("what", TAPS)
def test_taps_from_one_page_give_one_seat_whichever_answer_arrives(gm, what):
    page, before = JoinPage(gm), characters(gm)
    with ThreadPoolExecutor() as fingers:
        answers = list(fingers.map(lambda _: page.tap(**TAPS[what]), range(3)))
    answers.append(page.tap(**TAPS[what]))
    assert len({name_on(each) for each in answers}) == len(seated(gm)) == 1
    assert characters(gm) - before == (what != "a character")


def test_a_second_tap_on_another_character_takes_no_second_seat(gm):
    page = JoinPage(gm)
    assert {name_on(page.tap({"character": each})) for each in ("sue", "rae")} == {"Samurai Sue"}
    assert seated(gm) == ["sue"]


def test_an_old_page_does_not_bring_back_the_link_of_a_freed_seat(gm):
    page = JoinPage(gm)
    page.tap({"character": "sue"})
    gm.post(gm.base + "free/sue")
    assert (page.tap({"character": "sue"}).status_code, seated(gm)) == (409, [])


def test_players_who_build_at_the_same_moment_each_get_their_own_character(gm):
    pages = {f"Runner {letter}": JoinPage(gm) for letter in "ABCD"}
    with ThreadPoolExecutor() as players:
        got = players.map(lambda name: name_on(pages[name].tap({"start": "", "name": name})), pages)
    assert list(got) == list(pages)


def test_the_first_character_of_a_campaign_is_seated(gm):
    gm.base = gm.post("/new/x07", name="Empty").url.path
    assert name_on(JoinPage(gm).tap({"start": "", "name": "First"})) == "First"


def test_a_name_that_is_too_long_is_refused_and_still_in_its_field(gm):
    refused = JoinPage(gm).tap({"start": "", "name": "n" * 400})
    assert (refused.status_code, "at most 60 characters" in refused.text) == (400, True)
    assert f'value="{"n" * 400}"' in refused.text


def test_no_field_of_any_page_cuts_what_is_pasted():
    templates = Path(shadowtable.web.__file__).parent.rglob("*.html")
    assert [each.name for each in templates if "maxlength" in each.read_text("utf-8").lower()] == []


@pytest.mark.parametrize(
    "adapters",
    [
        [adapter("wlp2s0", "10.0.0.7"), adapter("virbr0", "192.168.122.1"), adapter("docker0", "172.17.0.1")],
        [
            adapter("enp3s0", "172.20.10.2", 28),
            adapter("tun0", "10.8.0.2"),
            adapter("vboxnet0", "192.168.56.1"),
        ],
        [adapter("wlan0", "192.168.178.20"), adapter("eth0", "192.168.0.5"), adapter("wg0", "192.168.0.2")],
        [adapter("eth0", "10.1.1.9"), adapter("office", "192.168.9.2", 32)],
        [adapter("en0", "10.0.1.4"), adapter("bridge100", "192.168.64.1"), adapter("utun4", "100.90.1.2", 32)],
        [
            adapter("Intel(R) Wi-Fi 6 AX201 160MHz", "192.168.86.30", connection="WLAN"),
            adapter("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1", connection="Ethernet 2"),
            adapter("Hyper-V Virtual Ethernet Adapter", "172.29.0.1", 20, connection="vEthernet (WSL)"),
            adapter("TAP-Windows Adapter V9", "10.8.0.6", connection="Local Area Connection"),
        ],
        [
            adapter("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1"),
            adapter("VMware Virtual Ethernet Adapter for VMnet8", "192.168.13.1"),
        ],
    ],
)
def test_the_players_network_comes_first_and_the_others_are_kept(adapters):
    useless = [adapter("lo", "127.0.0.1", 8), adapter("wlan1", "169.254.3.4", 16)]
    best, *others = (each.ips[0].ip for each in adapters)
    found = lan_addresses(useless + adapters[::-1])
    assert (found[0], set(found[1:])) == (best, set(others))


def test_join_and_personal_links_are_offered_at_every_address_and_follow_the_machine(server, gm):
    def hosts(page, kind):
        return re.findall(rf">http://([\d.]+):{server.port}/{kind}/[\w-]+<", page.text)

    server.plug_in(tun0="10.8.0.2", vboxnet0="192.168.56.1", wlan0="10.0.0.7")
    sue, everywhere = gm.seat("sue"), ["10.0.0.7", "192.168.56.1", "10.8.0.2"]
    assert hosts(gm.get("players"), "join") == ["10.0.0.7"]
    assert hosts(gm.get("players"), "seat") == hosts(sue.get("menu"), "seat") == everywhere

    chosen = gm.get("players", **{"v.origin": f"http://10.8.0.2:{server.port}"})
    assert hosts(chosen, "join")[0] == hosts(chosen, "seat")[0] == "10.8.0.2"
    # Still over loopback: only the request says that it came by that address.
    cookie = {"Cookie": "; ".join(map("=".join, sue.http.cookies.items()))}
    by_vpn = sue.http.get(sue.base + "menu", headers={"Host": f"10.8.0.2:{server.port}", **cookie})
    assert hosts(by_vpn, "seat")[0] == "10.8.0.2"

    server.plug_in(wlan0="192.168.1.20")
    assert hosts(gm.get("players"), "join") == hosts(sue.get("menu"), "seat") == ["192.168.1.20"]
    server.plug_in()
    assert "This computer is on no network" in gm.get("players").text
