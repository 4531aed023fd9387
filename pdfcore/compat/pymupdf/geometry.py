"""Points, rectangles, quadrilaterals and matrices, which are mutable sequences with arithmetic, as in PyMuPDF."""

import math
import operator
from collections.abc import Callable, Iterator
from numbers import Real
from typing import Any, ClassVar, Self

Like = Any
"""One of these classes, or any sequence of as many numbers."""

EPSILON = 1e-5  # a smaller difference is rounding
_PIXEL_SLACK = 1e-3  # a rectangle that reaches less far into a pixel does not cover it
_LEAST, _GREATEST = -(2**31), 2**31 - 128  # the edges of the infinite rectangle
_UNITS = {"px": 1, "in": 1 / 72, "cm": 2.54 / 72, "mm": 25.4 / 72}  # in one point


def _flat(values: tuple[Any, ...], count: int) -> list[float]:
    """The numbers among the arguments and inside them; zeros for no arguments."""
    numbers = [float(number) for value in values for number in (value if hasattr(value, "__len__") else (value,))]
    if values and len(numbers) != count:
        raise ValueError(f"expected {count} numbers, not {values!r}")
    return numbers or [0.0] * count


class _Vector:
    """Named fields that also act as a sequence. Arithmetic goes field by field, but a matrix transforms."""

    __slots__ = ()
    _fields: ClassVar[tuple[str, ...]]

    def __init__(self, *values: Any) -> None:
        raise NotImplementedError

    def _set(self, values: Like) -> Self:
        for name, value in zip(self._fields, list(values), strict=True):
            setattr(self, name, value)
        return self

    def __len__(self) -> int:
        return len(self._fields)

    def __iter__(self) -> Iterator[Any]:
        return iter([getattr(self, name) for name in self._fields])

    def __getitem__(self, index: int | slice) -> Any:
        return tuple(self)[index]

    def __setitem__(self, index: int, value: Any) -> None:
        setattr(self, self._fields[index], type(self[index])(value))

    def __repr__(self) -> str:
        return f"{type(self).__name__}{tuple(self)}"

    def __eq__(self, other: Like) -> bool:
        return hasattr(other, "__len__") and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __bool__(self) -> bool:
        return any(self)

    def _combined(self, other: Like, combine: Callable[[Any, Any], Any]) -> Self:
        others = other if hasattr(other, "__len__") else [other] * len(self)
        return type(self)(*(combine(mine, theirs) for mine, theirs in zip(self, others, strict=True)))

    def __pos__(self) -> Self:
        return type(self)(*self)

    def __neg__(self) -> Self:
        return self * -1

    def __add__(self, other: Like) -> Self:
        return self._combined(other, operator.add)

    def __sub__(self, other: Like) -> Self:
        return self._combined(other, operator.sub)

    def __mul__(self, other: Like) -> Self:
        return (+self).transform(other) if hasattr(other, "__len__") else self._combined(other, operator.mul)

    def __truediv__(self, other: Like) -> Self:
        if not hasattr(other, "__len__"):
            return self._combined(other, operator.truediv)
        if not (inverse := ~Matrix(other)):
            raise ZeroDivisionError("the matrix has no inverse")
        return self * inverse

    def transform(self, matrix: Like) -> Self:
        """Applies the matrix in place."""
        raise NotImplementedError

    def norm(self) -> float:
        return math.hypot(*self)


class Matrix(_Vector):
    """Takes six numbers, a sequence of them, degrees, two zoom factors, or two shear factors and a 1."""

    __slots__ = _fields = ("a", "b", "c", "d", "e", "f")
    a: float
    b: float
    c: float
    d: float
    e: float
    f: float

    def __init__(self, *values: Any) -> None:
        match values:
            case (Real() as degrees,):
                cos, sin = (round(function(math.radians(degrees)), 8) + 0.0 for function in (math.cos, math.sin))
                values = cos, sin, 0 - sin, cos, 0, 0
            case (across, down) | (across, down, 0):
                values = across, 0, 0, down, 0, 0
            case (across, down, 1):
                values = 1, down, across, 1, 0, 0
        for name, value in zip(self._fields, _flat(values, 6), strict=True):
            object.__setattr__(self, name, value)

    def __pos__(self) -> Any:
        return Matrix(*self)

    def _combined(self, other: Like, combine: Callable[[Any, Any], Any]) -> Any:
        return _Vector._combined(+self, other, combine)

    def __abs__(self) -> float:
        return self.norm()

    def __invert__(self) -> "Matrix":
        inverse = Matrix()
        inverse.invert(self)
        return inverse

    def invert(self, source: Like = None) -> int:
        """Becomes the inverse of `source` or of itself. Returns 1 and stays as it is if there is none, or else 0."""
        a, b, c, d, e, f = self if source is None else source
        determinant = a * d - b * c
        if not determinant:
            return 1
        self._set(value / determinant + 0.0 for value in (d, -b, -c, a, c * f - d * e, b * e - a * f))
        return 0

    def concat(self, first: Like, second: Like) -> Self:
        a, b, c, d, e, f = first
        linear = *second[:4], 0, 0
        return self._set((*Point(a, b).transform(linear), *Point(c, d).transform(linear), *Point(e, f) * second))

    def transform(self, matrix: Like) -> Self:
        return self.concat(self, matrix)

    def prerotate(self, theta: float) -> Self:
        return self.concat(Matrix(theta), self)

    def prescale(self, sx: float, sy: float) -> Self:
        return self.concat(Matrix(sx, sy), self)

    def preshear(self, h: float, v: float) -> Self:
        return self.concat(Matrix(h, v, 1), self)

    def pretranslate(self, tx: float, ty: float) -> Self:
        return self.concat((1, 0, 0, 1, tx, ty), self)

    @property
    def is_rectilinear(self) -> bool:
        return max(abs(self.b), abs(self.c)) < EPSILON or max(abs(self.a), abs(self.d)) < EPSILON


class IdentityMatrix(Matrix):
    """The matrix that changes nothing, and cannot be changed."""

    __slots__ = ()

    def __init__(self) -> None:
        super().__init__(1, 1)

    def __reduce__(self) -> str:
        return "Identity"

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("Identity cannot be changed; use Matrix(1, 1)")


class Point(_Vector):
    __slots__ = _fields = ("x", "y")
    x: float
    y: float

    def __init__(self, *values: Any) -> None:
        self.x, self.y = (float(values[0]), float(values[1])) if len(values) == 2 else _flat(values, 2)

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y))

    def __abs__(self) -> float:
        return self.norm()

    def transform(self, matrix: Like) -> Self:
        a, b, c, d, e, f = matrix
        self.x, self.y = self.x * a + self.y * c + e, self.x * b + self.y * d + f
        return self

    @property
    def unit(self) -> "Point":
        return self / length if (length := abs(self)) > EPSILON else Point()

    @property
    def abs_unit(self) -> "Point":
        return Point(*map(abs, self.unit))

    def distance_to(self, other: Like, unit: str = "px") -> float:
        """The distance to a point, or to the nearest point of a rectangle."""
        if len(other) == 4:
            x0, y0, x1, y1 = Rect(other).normalize()
            other = min(max(self.x, x0), x1), min(max(self.y, y0), y1)
        return math.dist(self, other) * _UNITS[unit]


class _Box(_Vector):
    """What `Rect` and `IRect` share. The right and bottom edges are outside."""

    __slots__ = _fields = ("x0", "y0", "x1", "y1")
    x0: float
    y0: float
    x1: float
    y1: float

    def __iter__(self) -> Iterator[float]:
        return iter((self.x0, self.y0, self.x1, self.y1))

    def _become(self, *edges: float) -> Self:
        return self._set(type(self)(*edges))

    def __abs__(self) -> float:
        return 0.0 if self.is_infinite else self.get_area()

    def __contains__(self, item: Like) -> bool:
        if not hasattr(item, "__len__"):
            return item in tuple(self)
        if len(item) == 2:
            return bool(self.x0 <= item[0] < self.x1 and self.y0 <= item[1] < self.y1)
        x0, y0, x1, y1 = item.rect if isinstance(item, Quad) else item
        return bool(self.x0 <= x0 <= x1 <= self.x1 and self.y0 <= y0 <= y1 <= self.y1)

    def __or__(self, other: Like) -> Self:
        return (+self).include_point(other) if len(other) == 2 else (+self).include_rect(other)

    def __and__(self, other: Like) -> Self:
        return (+self).intersect(other)

    @property
    def width(self) -> float:
        return max(self.x1 - self.x0, 0)

    @property
    def height(self) -> float:
        return max(self.y1 - self.y0, 0)

    @property
    def top_left(self) -> Point:
        return Point(self.x0, self.y0)

    @property
    def top_right(self) -> Point:
        return Point(self.x1, self.y0)

    @property
    def bottom_left(self) -> Point:
        return Point(self.x0, self.y1)

    @property
    def bottom_right(self) -> Point:
        return Point(self.x1, self.y1)

    tl, tr, bl, br = top_left, top_right, bottom_left, bottom_right

    @property
    def quad(self) -> "Quad":
        return Quad(self.top_left, self.top_right, self.bottom_left, self.bottom_right)

    @property
    def is_empty(self) -> bool:
        return self.x0 >= self.x1 or self.y0 >= self.y1

    @property
    def is_valid(self) -> bool:
        return self.x0 <= self.x1 and self.y0 <= self.y1

    @property
    def is_infinite(self) -> bool:
        return self.x0 == self.y0 == _LEAST and self.x1 == self.y1 == _GREATEST

    def get_area(self, unit: str = "px") -> float:
        return self.width * self.height * _UNITS[unit] ** 2

    def contains(self, item: Like) -> bool:
        return item in self

    def intersects(self, other: Like) -> bool:
        other = Rect(other)
        return not (self.is_infinite or other.is_infinite or (other & self).is_empty)

    def normalize(self) -> Self:
        x0, y0, x1, y1 = self
        return self._become(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))

    def intersect(self, other: Like) -> Self:
        x0, y0, x1, y1 = other = Rect(other)
        if other.is_empty:
            return self._become(*other)
        if self.is_empty:
            return self
        return self._become(max(self.x0, x0), max(self.y0, y0), min(self.x1, x1), min(self.y1, y1))

    def include_point(self, point: Like) -> Self:
        x, y = point
        return self._become(min(self.x0, x), min(self.y0, y), max(self.x1, x), max(self.y1, y))

    def include_rect(self, other: Like) -> Self:
        """Grows around another rectangle. An empty one counts for nothing, on either side."""
        other = Rect(other)
        if other.is_empty:
            return self
        return self._become(*other) if self.is_empty else self.include_point(other[:2]).include_point(other[2:])

    def transform(self, matrix: Like) -> Self:
        return self if self.is_infinite else self._become(*self.quad.transform(matrix).rect)

    def morph(self, fixpoint: Like, matrix: Like) -> "Quad":
        return self.quad.morph(fixpoint, matrix)

    def torect(self, other: Like) -> Matrix:
        """The matrix that takes this rectangle to the other."""
        other = Rect(other)
        if self.is_empty or self.is_infinite or other.is_empty or other.is_infinite:
            raise ValueError("rectangles must be finite and not empty")
        across, down = other.width / self.width, other.height / self.height
        return Matrix(across, 0, 0, down, other.x0 - self.x0 * across, other.y0 - self.y0 * down)


class Rect(_Box):
    """Takes four numbers, two points, or any mix of them."""

    __slots__ = ()

    def __init__(self, *values: Any, **edges: float) -> None:
        self.x0, self.y0, self.x1, self.y1 = map(float, values) if len(values) == 4 else _flat(values, 4)
        for name, value in edges.items():
            setattr(self, name, float(value))

    def round(self) -> "IRect":
        """The smallest rectangle of whole pixels around this one."""
        return IRect(self + (_PIXEL_SLACK, _PIXEL_SLACK, -_PIXEL_SLACK, -_PIXEL_SLACK))  # noqa: RUF005

    @property
    def irect(self) -> "IRect":
        return self.round()


class IRect(_Box):
    """A rectangle of whole numbers. Others are rounded outwards."""

    __slots__ = ()

    def __init__(self, *values: Any) -> None:
        x0, y0, x1, y1 = _flat(values, 4)
        self.x0, self.y0, self.x1, self.y1 = math.floor(x0), math.floor(y0), math.ceil(x1), math.ceil(y1)

    @property
    def rect(self) -> Rect:
        return Rect(self)


class Quad(_Vector):
    """Four corners: upper left, upper right, lower left and lower right."""

    __slots__ = _fields = ("ul", "ur", "ll", "lr")
    ul: Point
    ur: Point
    ll: Point
    lr: Point

    def __init__(self, *values: Any) -> None:
        self._set(map(Point, values[0] if len(values) == 1 else values or [(0, 0)] * 4))

    def __abs__(self) -> float:
        return abs(self.ur - self.ul) * abs(self.ll - self.ul)

    def __contains__(self, item: Like) -> bool:
        if len(item) == 4:
            return all(corner in self for corner in (item if isinstance(item, Quad) else Rect(item).quad))
        return self.is_convex and _same_side([_turn(start, end, Point(item)) for start, end, _ in self._bends()])

    def _bends(self) -> list[tuple[Point, Point, Point]]:
        ring = self.ul, self.ur, self.lr, self.ll
        return [(ring[index - 2], ring[index - 1], ring[index]) for index in range(4)]

    @property
    def rect(self) -> Rect:
        xs, ys = zip(*self, strict=True)
        return Rect(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> float:
        return max(abs(self.ur - self.ul), abs(self.lr - self.ll))

    @property
    def height(self) -> float:
        return max(abs(self.ll - self.ul), abs(self.lr - self.ur))

    @property
    def is_empty(self) -> bool:
        return self.width < EPSILON or self.height < EPSILON

    @property
    def is_convex(self) -> bool:
        return not self.is_empty and _same_side([_turn(*bend) for bend in self._bends()])

    @property
    def is_rectangular(self) -> bool:
        diagonals_differ = abs(abs(self.lr - self.ul) - abs(self.ur - self.ll))
        return not self.is_empty and max(diagonals_differ, abs(self.ul + self.lr - self.ur - self.ll)) < _PIXEL_SLACK

    def transform(self, matrix: Like) -> Self:
        return self._set(corner * matrix for corner in self)

    def morph(self, fixpoint: Like, matrix: Like) -> "Quad":
        """A copy that the matrix has transformed about a point."""
        return Quad([(corner - fixpoint) * matrix + fixpoint for corner in self])


def _turn(start: Point, end: Point, point: Point) -> float:
    """Positive if the point is on one side of the line, and negative on the other."""
    return (end.x - start.x) * (point.y - start.y) - (end.y - start.y) * (point.x - start.x)


def _same_side(turns: list[float]) -> bool:
    return min(turns) >= 0 or max(turns) <= 0


Identity = IdentityMatrix()


def EMPTY_RECT() -> Rect:
    return Rect(_GREATEST, _GREATEST, _LEAST, _LEAST)


def INFINITE_RECT() -> Rect:
    return Rect(_LEAST, _LEAST, _GREATEST, _GREATEST)
