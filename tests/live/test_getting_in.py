"""Who can find a live table, and under what name they join it."""

import socket
from types import SimpleNamespace

import pytest
from starlette.requests import HTTPConnection

from core.errors import InputError
from core.play.hall import WRONG_CODE_SECONDS, WRONG_CODES, NoSuchTable
from core.play.state import HOST
from pages.ui.table.live.entrance import network_address
from pages.ui.table.live.routes import visitor_address
from tests.live.party import SHORT, Party


def test_wrong_codes_are_limited_but_never_lock_out_somebody_who_has_joined(party):
    for guess in range(WRONG_CODES):
        with pytest.raises(NoSuchTable):
            party.hall.find(f"AAAAA{guess}", "token", "there")
    with pytest.raises(InputError, match="Too many wrong codes"):
        party.hall.find(party.code, "token", "there")
    typed = f" {party.code[:3].lower()}-{party.code[3:]}"
    assert party.hall.find(party.code, party.players[0].token, "there") is party.hall.find(typed, "token", "elsewhere")


def test_a_lock_out_ends_a_minute_after_the_first_wrong_code(party):
    now = 0
    party.hall._wrong = type(party.hall._wrong)(9, WRONG_CODE_SECONDS, lambda: now)
    for guess in range(WRONG_CODES):
        now = 5 * guess
        with pytest.raises(NoSuchTable):
            party.hall.find(f"AAAAA{guess}", "token", "there")
    now = WRONG_CODE_SECONDS + 1
    assert party.hall.find(party.code, "token", "there")


@pytest.mark.parametrize(
    ("peer", "counted"), [("127.0.0.1", "127.0.0.9"), ("::ffff:127.0.0.1", "127.0.0.9"), ("192.0.2.7", "192.0.2.7")]
)
def test_only_a_proxy_on_this_machine_is_believed_about_who_is_guessing(peer, counted):
    headers = [(b"x-forwarded-for", b"made up, 127.0.0.9")]
    assert visitor_address(HTTPConnection({"type": "websocket", "client": (peer, 1), "headers": headers})) == counted


def test_guests_are_let_in_on_a_private_network_only(monkeypatch):
    def machine_has(*addresses):
        found = {address: [SimpleNamespace(family=socket.AF_INET, address=address)] for address in addresses}
        monkeypatch.setattr("psutil.net_if_addrs", lambda: found)
        monkeypatch.setattr("psutil.net_if_stats", lambda: dict.fromkeys(found, SimpleNamespace(isup=True)))

    monkeypatch.delenv("PLAYBENCH_GUEST_ADDRESS")
    machine_has("127.0.0.1", "172.17.0.1", "10.8.0.2", "192.168.1.20")
    assert network_address() == "192.168.1.20"
    machine_has("127.0.0.1", "93.184.0.1")
    with pytest.raises(InputError, match="no home or office network"):
        network_address()


def test_a_guest_leaves_and_comes_back_on_another_phone_only_with_the_hosts_consent(party):
    ann = party.players[0]
    assert "Your name" in ann.do("leave")
    phone = party.join("ann", "join")
    assert "ask to come back" in phone.page
    for answer, seats in (("keep_out", []), ("let_in", [0])):
        phone.do("claim")
        party.players[1].do("let_in", 1)
        assert (phone.device.member, "says that they are" in party.host.page) == (None, True)
        party.host.do(answer, 1)
        assert phone.device.own_seats == seats
    assert (party.to_move, ann.device.member) == (phone, None)


def test_no_two_seats_share_a_name(tmp_path):
    party = Party(tmp_path, "stressor", SHORT, ["Ann"])
    assert "already called" in party.join("bot 2", "join").page
    assert "already called" in party.host.do("type", typed={"me": "ANN"})


def test_a_guest_whose_name_is_on_the_hosts_device_gets_that_seat_from_the_host_and_no_other(tmp_path):
    party = Party(tmp_path, "stressor", SHORT)
    party.host.do("seat:0", HOST)
    party.host.do("seat:1", HOST)
    party.host.do("type", typed={"name:1": "Cy"})
    cy = party.join("Cy", "join")
    assert ("ask the host for it" in cy.page, cy.device.own_seats) == (True, [])
    party.host.do("seat:1", cy.device.number)
    assert cy.device.own_seats == [1]
