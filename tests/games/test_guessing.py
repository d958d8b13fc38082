from fractions import Fraction

import pytest
import sympy

from mhcalc import MhcalcError, guessing_game
from mhcalc.games.guessing import GUESSES, winnings


def test_the_table_follows_the_rules():
    game = guessing_game()
    assert game.players == ("B", "A")
    assert game.matrices[0].tolist() == [[0, 1, -2], [-1, 0, 1], [2, -1, 0]]
    assert game.constant_sum == 0


@pytest.mark.parametrize("penalty", ["5/2", 2.5, Fraction(5, 2), sympy.Rational(5, 2)])
def test_a_penalty_may_be_any_kind_of_number(penalty):
    assert guessing_game(penalty).payoff(1, 3)[0] == sympy.Rational(-5, 2)


def test_the_rule_takes_a_symbol():
    k = sympy.Symbol("k")
    table = [[winnings(b, a, k) for a in GUESSES] for b in GUESSES]
    assert table == [[0, 1, -k], [-1, 0, 1], [k, -1, 0]]


@pytest.mark.parametrize("penalty", ["two", None, float("nan"), sympy.Symbol("k"), [2]])
def test_a_bad_penalty_is_named(penalty):
    with pytest.raises(MhcalcError, match=r"^penalty: "):
        guessing_game(penalty)
