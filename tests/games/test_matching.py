import pytest
import sympy

from mhcalc import MhcalcError, number_matching


def test_the_table_follows_the_rules():
    game = number_matching()
    assert game.players == ("Smith", "Jones")
    assert game.matrices[0].tolist() == [[3, -1, -1], [-1, 3, -1], [-1, -1, 3]]
    assert game.constant_sum == 0


def test_size_and_prize_can_change():
    game = number_matching(numbers=5, prize="1/2")
    assert game.rows == game.columns == ("1", "2", "3", "4", "5")
    assert game.payoff(5, 5)[0] == sympy.Rational(1, 2)
    assert game.payoff(5, 4)[0] == -1
    assert number_matching(1).shape == (1, 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"numbers": 0}, "numbers: '0' is not a whole number"),
        ({"numbers": -3}, "numbers: '-3' is not a whole number"),
        ({"numbers": 2.5}, "numbers: '2.5' is not a whole number"),
        ({"numbers": "many"}, "numbers: 'many' is not a number"),
        ({"numbers": 10**9}, "numbers: the limit is 1,000"),
        ({"prize": None}, "prize: 'None' is not a rational number"),
    ],
)
def test_a_bad_argument_is_named(arguments, message):
    with pytest.raises(MhcalcError, match=message):
        number_matching(**arguments)
