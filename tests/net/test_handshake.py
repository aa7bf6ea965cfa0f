from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coverdisk.core.errors import CheckError, InputError
from coverdisk.net import handshake, packets
from coverdisk.net.handshake import Guest, Host
from coverdisk.net.packets import Challenge, Knock, Proof, Refusal, Status, Welcome
from coverdisk.net.simulated import Conditions, Network
from tests.net.toy import CLEAN, TOY

CODE = "314159"
HOST = ("host", 0)


class Door:
    def __init__(self, conditions=CLEAN, seed=0):
        self.network = Network(conditions, seed)
        self.host = Host(self.network.socket("host"), self.network.clock, TOY, CODE)
        self.channel = None

    def guest(self, code=CODE, name="guest", game=TOY, addresses=(HOST,)):
        return Guest(self.network.socket(name), self.network.clock, game, code, addresses)

    def wait(self, seconds):
        self.network.now += seconds
        if self.channel:
            self.channel.receive()
        else:
            self.channel = self.host.poll()

    def join(self, *arguments, **named):
        guest = self.guest(*arguments, **named)
        while not (channel := guest.poll()):
            self.wait(0.01)
        return channel

    def ask(self, greeting):
        """Say one thing to the host, and give its answers."""
        stranger = self.network.socket("stranger")
        stranger.send(packets.write_greeting(greeting), HOST)
        self.wait(1)
        self.wait(1)
        return [packets.read_greeting(data) for data, _ in stranger.receive()]


@pytest.mark.parametrize("seed", range(5))
def test_the_right_code_opens_a_channel_on_a_bad_link(seed):
    door = Door(Conditions(0.25, 0.05, 0.3, 0.3), seed)
    channel = door.join()
    for _ in range(10):
        channel.send(Status(round=7))
    door.network.now += 1
    assert door.channel.receive().round == 7


def test_a_wrong_code_is_refused_and_the_host_goes_on_waiting():
    door = Door(Conditions(0.05, duplicates=1))
    with pytest.raises(CheckError, match="code is wrong"):
        door.join("314158")
    assert (door.channel, door.host.wrong_guesses) == (None, 1)
    assert door.join()


def test_after_three_wrong_codes_even_the_right_one_must_wait():
    door = Door()
    for guess in ("0000", "0001", "0002"):
        with pytest.raises(CheckError, match="code is wrong"):
            door.join(guess)
    with pytest.raises(CheckError, match="too many wrong codes"):
        door.join()
    door.wait(10)
    assert door.join()


def test_one_guesser_does_not_lock_out_a_friend():
    door = Door()
    for guess in range(12):
        with pytest.raises(CheckError):
            door.join(f"{guess:04}", "guesser")
    assert door.join()


def test_guesses_from_many_addresses_are_limited_together():
    door = Door()
    for guess in range(30):
        with pytest.raises(CheckError):
            door.join(f"{guess:04}", f"guesser {guess}")
    assert 10 <= door.host.wrong_guesses <= 10 + door.network.now / 5 < 15


def test_a_challenge_allows_one_proof():
    door, token = Door(), bytes(8)
    exchange = handshake._Exchange(CODE, handshake.edition_of(TOY), hosting=False)
    (challenge,) = door.ask(Knock(token, handshake.edition_of(TOY), exchange.share))
    assert isinstance(challenge, Challenge)
    exchange.finish(challenge.share)
    for proof in (bytes(32), exchange.key("guest's proof")):
        assert [answer.reason for answer in door.ask(Proof(token, proof))] == ["code"]


def test_a_host_without_the_code_cannot_welcome_a_guest():
    door = Door()
    impostor = door.network.socket("impostor")
    guest = door.guest(addresses=[impostor.address])
    exchange = handshake._Exchange("271828", handshake.edition_of(TOY), hosting=True)
    proofs = set()
    for _ in range(20):
        assert guest.poll() is None
        door.wait(0.1)
        for data, address in impostor.receive():
            greeting = packets.read_greeting(data)
            if isinstance(greeting, Knock):
                exchange.finish(greeting.share)
            else:
                proofs.add(greeting.proof)
            second = handshake._Exchange("161803", handshake.edition_of(TOY), hosting=True)
            for answer in (
                Challenge(greeting.token, exchange.share),
                Challenge(greeting.token, second.share),
                Welcome(greeting.token, exchange.key("host's proof")),
            ):
                impostor.send(packets.write_greeting(answer), address)
    assert len(proofs) == 1  # so it could test one guess, and no more


def test_different_rules_are_refused_by_name():
    with pytest.raises(CheckError, match=r"host has toy rules version 1 .* you have toy rules version 2"):
        Door().join(game=replace(TOY, rules_version=2))


def test_a_second_guest_is_told_that_the_host_is_busy():
    door = Door()
    door.join()
    with pytest.raises(CheckError, match="already playing"):
        door.join(name="latecomer")


def test_a_guest_tries_each_of_a_hosts_addresses():
    assert Door().join(addresses=[("nowhere", 0), HOST]).peer == HOST


def test_a_join_that_gets_no_answer_says_what_to_check():
    with pytest.raises(CheckError, match=r"no answer from nowhere:0.*firewall.*forward"):
        Door().join(addresses=[("nowhere", 0)])


def test_a_refusal_from_one_who_did_not_see_the_knock_is_ignored():
    door = Door()
    guest = door.guest()
    refusal = Refusal(bytes(8), "busy", handshake.edition_of(TOY))
    door.network.socket("stranger").send(packets.write_greeting(refusal), ("guest", 0))
    door.wait(1)
    assert guest.poll() is None


@given(st.binary(max_size=40) | st.binary(min_size=32, max_size=32).map(b"A".__add__))
def test_any_share_gets_a_challenge_or_nothing(share):
    answers = Door().ask(Knock(bytes(8), handshake.edition_of(TOY), share))
    assert [type(answer) for answer in answers] in ([], [Challenge])


def test_the_host_never_answers_with_more_than_it_was_sent():
    assert Door().ask(Knock(bytes(8), packets.Edition("", 0, 0), b"")) == []


def test_a_code_may_be_typed_in_groups_but_must_be_digits():
    assert handshake.read_code(" 012 345 ") == handshake.read_code("012-345") == "012345"
    assert len(handshake.read_code(handshake.new_code())) == 6
    for text in ("", "123", "12345x", "1" * 13, "١٢٣٤"):
        with pytest.raises(InputError, match="4 to 12 digits"):
            handshake.read_code(text)
