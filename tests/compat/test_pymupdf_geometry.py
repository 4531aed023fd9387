import copy
import pickle

import pytest

from pdfcore.compat.pymupdf import EMPTY_RECT, Identity, IRect, Matrix, Point, Quad, Rect


def test_a_rectangle_is_made_of_numbers_or_points():
    forms = Rect(1, 2, 3, 4), Rect([1, 2, 3, 4]), Rect(Point(1, 2), (3, 4)), Rect((1, 2), 3, 4), Rect(1, 2, 3, 9, y1=4)
    assert {repr(rect) for rect in forms} == {"Rect(1.0, 2.0, 3.0, 4.0)"}
    with pytest.raises(ValueError, match="4 numbers"):
        Rect(1, 2, 3)


def test_arithmetic_leaves_its_operands_alone():
    rect = Rect(1, 2, 3, 4)
    assert (rect * 2, rect - 1, rect / 2) == ((2, 4, 6, 8), (0, 1, 2, 3), (0.5, 1, 1.5, 2))
    assert (rect * Matrix(90), rect / Matrix(2, 2)) == ((-4, 1, -2, 3), (0.5, 1, 1.5, 2))
    assert (rect & (2, 0, 9, 3), rect | (0, 0, 1, 1), rect | Point(5, 5)) == ((2, 2, 3, 3), (0, 0, 3, 4), (1, 2, 5, 5))
    assert (rect, abs(rect), rect.br, rect[2:]) == ((1, 2, 3, 4), 4, (3, 4), (3, 4))


def test_empty_rectangles():
    unit = Rect(0, 0, 1, 1)
    assert (unit & (2, 2, 3, 3)).is_empty
    assert Rect() | unit == EMPTY_RECT() | unit == unit | (5, 5, 5, 5) == unit
    assert (bool(Rect()), Rect(3, 3, 1, 1).width, Rect(3, 3, 1, 1).normalize()) == (False, 0, (1, 1, 3, 3))


def test_the_right_and_bottom_edges_are_outside():
    unit = Rect(0, 0, 1, 1)
    assert [item in unit for item in (Point(0, 0), (1, 1), unit, (0, 0, 2, 1))] == [True, False, True, False]
    assert (unit.intersects((1, 0, 2, 1)), unit.intersects((0.5, 0, 2, 1))) == (False, True)


def test_rounding_to_pixels():
    assert repr(Rect(0.9995, 0.5, 2.0005, 1.5).irect) == "IRect(1, 0, 2, 2)"
    assert IRect(1, 1, 3, 3) * 1.5 == (1, 1, 5, 5)


def test_matrices():
    assert (Matrix(2, 3), Matrix(2, 3, 1), Matrix(90)) == ((2, 0, 0, 3, 0, 0), (1, 3, 2, 1, 0, 0), (0, 1, -1, 0, 0, 0))
    matrix = Matrix(2, 2).pretranslate(1, 1)
    assert (Point(1, 0) * matrix, matrix * ~matrix, Identity * matrix, Identity * 2) == (
        (4, 2),
        Identity,
        matrix,
        Matrix(2, 2),
    )
    assert Matrix(1, 2, 3, 4, 5, 6).preshear(2, 3) == (10, 14, 5, 8, 5, 6)
    assert Rect(1, 1, 2, 2) * Rect(1, 1, 2, 2).torect((0, 0, 4, 8)) == (0, 0, 4, 8)
    with pytest.raises(AttributeError):
        Identity.prescale(2, 2)
    with pytest.raises(ZeroDivisionError):
        Point(1, 1) / Matrix()


def test_points_and_quadrilaterals():
    assert (abs(Point(3, 4)), Point(3, 4).unit, Point(0, 0).distance_to((3, 4, 9, 9))) == (5, (0.6, 0.8), 5)
    diamond = Quad((1, 0), (2, 1), (0, 1), (1, 2))
    assert (diamond.rect, diamond.is_rectangular, (1, 1) in diamond, (0, 0) in diamond) == (
        (0, 0, 2, 2),
        True,
        True,
        False,
    )
    assert Rect(0, 0, 2, 2).morph((1, 1), Matrix(2, 2)).rect == (-1, -1, 3, 3)


@pytest.mark.parametrize("value", [Point(1, 2), Rect(1, 2, 3, 4), Matrix(2, 3), Rect(1, 2, 3, 4).quad, Identity])
def test_values_pickle_and_copy(value):
    assert pickle.loads(pickle.dumps(value)) == copy.deepcopy(value) == value
