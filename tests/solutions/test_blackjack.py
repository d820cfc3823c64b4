"""The requirements and rulings of Blackjack, with stacked decks."""

import ast
import dataclasses
import inspect
import random
from collections import Counter

import pytest

from flowdeck.solutions.blackjack import figures
from flowdeck.solutions.blackjack.blackjack import __main__ as program
from flowdeck.solutions.blackjack.blackjack import functions
from flowdeck.solutions.blackjack.blackjack.cards import SWAPS, Card

RANKS = "A23456789TJQK"
WORDS = ["Ace", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Jack", "Queen", "King"]


def cards(ranks, suit="Hearts"):
    return [Card(suit, WORDS[RANKS.index(rank)], RANKS.index(rank) + 1) for rank in ranks]


@pytest.fixture
def game(monkeypatch, capsys):
    """Plays a deck in the order dealer, player, dealer, player. Gives all the output, then each final hand."""

    def play(ranks, *entries):
        pending = list(entries)
        monkeypatch.setattr(functions, "shuffle", lambda deck, swaps: deck.__setitem__(slice(None), cards(ranks)))
        monkeypatch.setattr("builtins.input", lambda prompt: pending.pop(0))
        functions.play_game()
        assert pending == []
        output = capsys.readouterr().out
        yours, theirs, verdict = output.splitlines()[-3:]
        assert yours.startswith("Your final hand:") and theirs.startswith("Dealer's final hand:")
        hands = ["".join(RANKS[WORDS.index(w)] for w in line.split() if w in WORDS) for line in (yours, theirs)]
        return output, *hands, "You win" in verdict

    return play


def test_b1_the_record():
    assert [(f.name, f.type) for f in dataclasses.fields(Card)] == [("suit", str), ("name", str), ("value", int)]


def test_b2_a_new_deck():
    deck = functions.make_deck()
    assert deck[:13] == cards(RANKS, "Diamonds")
    assert len(deck) == len({(card.suit, card.value) for card in deck}) == 52


def test_b3_shuffling_swaps_two_random_positions(monkeypatch):
    positions, asked = iter([0, 51, 51, 1]), set()
    monkeypatch.setattr(random, "randint", lambda low, high: asked.add((low, high)) or next(positions))
    deck = list(range(52))
    functions.shuffle(deck, 2)
    assert (deck, asked, SWAPS) == ([51, 0, *range(2, 51), 1], {(0, 51)}, 500)


@pytest.mark.parametrize("entries", [["s"], ["h", "x", "s"]])
def test_b4_nothing_before_the_end_depends_on_the_hidden_card(entries, game):
    before = {game(f"{hidden}2T32", *entries)[0].partition("Your final")[0] for hidden in "789KA"}
    assert len(before) == 1
    assert "Ten of Hearts" in before.pop()


@pytest.mark.parametrize(
    ("hand", "total"), [("JQ", 20), ("KA", 21), ("AA", 12), ("AAA8", 21), ("AAAA8", 12), ("A6T", 17), ("KQ5", 25)]
)
def test_b5_totals(hand, total):
    assert functions.hand_total(cards(hand)) == total


def test_b6_keys_and_words_in_any_case_and_a_reason_for_the_rest(game):
    output, yours, _, _ = game("T2T234", "", "hh", "HIT", " H ", "Stand")
    assert (yours, output.count("not a choice")) == ("2234", 2)


@pytest.mark.parametrize(
    ("deck", "entries", "yours", "theirs", "you_win"),
    [
        pytest.param("AT6T5", "s", "TT", "A6", True, id="b7 the dealer stands on a soft 17"),
        pytest.param("TT6TA5", "s", "TT", "T6A", True, id="b7 the dealer takes a card on 16"),
        pytest.param("2222345678", "hhs", "2235", "22467", False, id="b8 turns alternate, player first"),
        pytest.param("2T282345", "s", "T8", "222345", False, id="b8 a player who stands gets no more"),
        pytest.param("T27234", "hhs", "2234", "T7", False, id="b8 a dealer who stands gets no more"),
        pytest.param("TATK2", "s", "AK", "TT", True, id="b8 the player is asked even at 21"),
        pytest.param("2T2TK5", "h", "TTK", "22", False, id="b9 the player's bust ends play at once"),
        pytest.param("T2623K", "h", "223", "T6K", True, id="b9 the dealer's bust ends play at once"),
        pytest.param("TT99", "s", "T9", "T9", False, id="b9 the dealer wins a tie"),
        pytest.param("5A6KT", "s", "AK", "56T", False, id="b9 a two-card 21 is nothing special"),
        pytest.param("2435K", "q", "45", "23", True, id="stopping compares the hands as they stand"),
        pytest.param("92322K", "q", "22", "93", False, id="stopping can lose"),
    ],
)
def test_games(deck, entries, yours, theirs, you_win, game):
    assert game(deck, *entries)[1:] == (yours, theirs, you_win)


def test_b10_cards_in_words():
    assert functions.hand_text(cards("3Q")) == "Three of Hearts, Queen of Hearts"


def test_b11_main_only_calls_and_offers_another_game(monkeypatch):
    inside = ast.walk(ast.parse(inspect.getsource(program.main)))
    assert {type(node) for node in inside if isinstance(node, ast.stmt)} == {ast.FunctionDef, ast.Expr, ast.While}
    games, answers = [], iter(["maybe", "Y", "yes", "n"])
    monkeypatch.setattr(program, "play_game", lambda: games.append(1))
    monkeypatch.setattr("builtins.input", lambda prompt: next(answers))
    program.main()
    assert len(games) == 3


def within_sampling_error(rate, expected, trials):
    return abs(rate - expected) < 4 * (expected * (1 - expected) / trials) ** 0.5


def test_the_shuffle_and_the_dealer_match_the_exact_table():
    exact = {17: 0.145830, 18: 0.138063, 19: 0.134820, 20: 0.175806, 21: 0.121895, 22: 0.283585}
    random.seed(1)
    totals, games = Counter(), 5000
    for _ in range(games):
        deck = functions.make_deck()
        functions.shuffle(deck, SWAPS)
        dealer, deck = [deck[0], deck[2]], deck[4:]
        while functions.play_dealer(deck, dealer):
            pass
        totals[min(functions.hand_total(dealer), 22)] += 1
    assert set(totals) == set(exact)
    assert all(within_sampling_error(totals[total] / games, rate, games) for total, rate in exact.items())


def test_the_lessons_simulation_matches_the_arithmetic():
    after_25 = next(result for result in figures.simulate(1000) if result.swaps == 25)
    # The top card is still on top with chance 1/52 + (51/52)(1 - 2/52)^25.
    on_top = 1 / 52 + 51 / 52 * (50 / 52) ** 25
    assert within_sampling_error(after_25.ace_on_top, on_top, 1000)
    assert after_25.in_place == pytest.approx(52 * on_top, abs=0.5)
    assert within_sampling_error(after_25.dealer_busts, 0.17, 1000)
