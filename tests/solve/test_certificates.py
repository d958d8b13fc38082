import pytest

from mhcalc import Game
from mhcalc.errors import CertificateError
from mhcalc.solve.certificates import certified_payoffs

GAME = Game([[2, 0], [0, 1]], [["1/2", 0], [0, 1]])


def test_an_equilibrium_passes_with_its_payoffs():
    assert str(certified_payoffs(GAME, [[4, 2]], [[1, 2]], [(0, 0)])) == "[(2/3, 1/3)]"


@pytest.mark.parametrize(
    ("x", "y"),
    [
        ([2 * 10**40 + 1, 10**40], [1, 2]),
        ([2, 1], [10**40, 2 * 10**40 + 1]),
        ([1, 0], [0, 1]),
        ([-2, -1], [-1, -2]),
        ([0, 0], [1, 0]),
        ([1], [1, 0]),
    ],
)
def test_anything_else_is_withheld(x, y):
    with pytest.raises(CertificateError):
        certified_payoffs(GAME, [x], [y], [(0, 0)])


def test_an_empty_list_is_withheld():
    with pytest.raises(CertificateError):
        certified_payoffs(GAME, [], [], [])
