"""Each operation of native/curve/field.h gives the right value modulo p, within its stated bounds.

Each is run with its output apart from its inputs, and again in the place of the first.
"""

from itertools import product
from typing import NamedTuple

import arm
import x86
import z3
from bits import Bits, holds
from integers import Integers, times, total, word
from llvm import Module
from machine import Machine, Pointer, array, require, unset

P = 2**255 - 19


class Bound(NamedTuple):
    """What each limb, and the whole value, is below."""

    limbs: list[int]
    value: int = 2**300


class Field(NamedTuple):
    """As the first lines of its file state it."""

    limb_bytes: int
    starts: list[int]
    reduced: Bound
    loose: Bound
    lanes: int = 1  # how many elements it holds at once, limb by limb


def radix_25(times_over: int, unused: int = 0) -> Bound:
    return Bound([times_over * 2**width + 2**18 for width in [26, 25] * 5] + [1] * unused)


STARTS_25 = [(51 * i + 1) // 2 for i in range(10)]
FULL_32, FULL_64 = Bound([2**32] * 8), Bound([2**64] * 4)
FIELDS = {
    "c64": Field(8, [*range(0, 255, 51)], Bound([2**51 + 2**18] * 5), Bound([2**53] * 5)),
    "c32": Field(4, [*range(0, 256, 32)], FULL_32, FULL_32),
    "adx": Field(8, [*range(0, 256, 64)], FULL_64._replace(value=2**255 + 2**23), FULL_64),
    "simd128": Field(4, [*STARTS_25, 0, 0], radix_25(1, 2), radix_25(3, 2)),
    "avx2": Field(8, STARTS_25, radix_25(1), radix_25(3), lanes=4),
}


def by_lane(field: Field, limbs: list) -> list[list]:
    return [limbs[lane :: field.lanes] for lane in range(field.lanes)]


class Run:
    """One call, on any elements within their bounds."""

    def __init__(self, field: Field):
        self.field, self.domain = field, Integers()

    def values(self, element: Pointer) -> list:
        lanes = by_lane(self.field, element.items(self.field.limb_bytes))
        weights = [2**start for start in self.field.starts]
        return [total(*zip(weights, limbs, strict=True)) for limbs in lanes]

    def element(self, bound: Bound):
        limits = [limit for limit in bound.limbs for _ in range(self.field.lanes)]
        limbs = [self.domain.symbol(0, limit - 1) if limit > 1 else 0 for limit in limits]
        element = array(self.field.limb_bytes, limbs)
        self.domain.facts += [(value, 0, bound.value - 1) for value in self.values(element)]
        return element, self.values(element)

    def gives(self, name: str, out: Pointer, expected, bound: Bound) -> None:
        for value, right in zip(self.values(out), expected, strict=True):
            self.domain.prove_multiple(total((1, value), (-1, right)), P, f"{name} is right")
            self.domain.prove_within(value, 0, bound.value - 1, f"{name} keeps its bound")
        for limbs in by_lane(self.field, out.items(self.field.limb_bytes)):
            for limb, limit in zip(limbs, bound.limbs, strict=True):
                self.domain.prove_within(word(limb), 0, limit - 1, f"{name} keeps its bound")


def arithmetic(module: Module, field: Field, in_place: bool) -> None:
    def place_for(element: Pointer) -> Pointer:
        return element if in_place else unset(element.size)

    def call(name: str, *arguments) -> None:
        Machine(module, run.domain, x86.run).call(name, *arguments)

    for name, sign in (("fe_add", 1), ("fe_sub", -1)):
        run = Run(field)
        (a, xs), (b, ys) = run.element(field.reduced), run.element(field.reduced)
        call(name, out := place_for(a), a, b)
        run.gives(
            name, out, [total((1, x), (sign, y)) for x, y in zip(xs, ys, strict=True)], field.loose
        )

    # k is public, and a field may treat the smallest apart.
    for least, most in ((1, 1), (2, 2), (3, 2**17 - 1)):
        run = Run(field)
        (a, xs), (b, ys) = run.element(field.loose), run.element(field.reduced)
        k = least if least == most else run.domain.symbol(least, most)
        call("fe_scale_add", out := place_for(a), k, a, b)
        sums = [total((1, times(k, x)), (1, y)) for x, y in zip(xs, ys, strict=True)]
        run.gives("fe_scale_add", out, sums, field.loose)

    for name in ("fe_mul", "fe_mul2", "fe_square2"):
        run = Run(field)
        (a, xs), (b, ys), (c, zs), (d, ws) = (run.element(field.loose) for _ in range(4))
        out, out2 = place_for(a), place_for(c)
        arguments, factors = {
            "fe_mul": ((out, a, b), [(xs, ys)]),
            "fe_mul2": ((out, a, b, out2, c, d), [(xs, ys), (zs, ws)]),
            "fe_square2": ((out, a, out2, c), [(xs, xs), (zs, zs)]),
        }[name]
        call(name, *arguments)
        for place, pair in zip((out, out2), factors, strict=False):
            run.gives(name, place, map(times, *pair), field.reduced)


def umaal(listing: str) -> None:
    """The Cortex-M4's two products. Its other operations are c32's."""
    field = FIELDS["c32"]
    for name, in_place in product(("umaal_multiply", "umaal_square"), (False, True)):
        run = Run(field)
        (a, xs), (b, ys) = run.element(field.loose), run.element(field.loose)
        arm.run(run.domain, listing, name, out := a if in_place else unset(32), a, b)
        run.gives(name, out, map(times, xs, xs if "square" in name else ys), field.reduced)


def ifma(module: Module) -> None:
    """native/curve/ifma/field.h, whose three operations each have their own bounds."""

    def below(limit: int) -> Bound:
        return Bound([limit] * 5)

    def prove(name: str, needs: list[int], right, gives: int, *between: int) -> None:
        run = Run(FIELDS["c64"])
        elements, values = zip(*(run.element(below(limit)) for limit in needs), strict=True)
        out = unset(40)
        Machine(module, run.domain).call(name, out, elements[0], *between, *elements[1:])
        run.gives(name, out, map(right, *values), below(gives))

    prove("carried", [2**64], lambda x: x, 2**51 + 2**18)
    prove("product", [2**52] * 2, times, 267 * 2**52)
    terms = [2**61 - 2**15] * 2
    prove("signed_sum", terms, lambda x, y: total((1, x), (1, y)), 2**62, 0)
    prove("signed_sum", terms, lambda x, y: total((1, x), (-1, y)), 2**62, 1)


def number(words: list, starts, bits: int):
    vectors = (z3.BitVecVal(x, bits) if isinstance(x, int) else x for x in words)
    return sum(z3.ZeroExt(320 - bits, x) << at for x, at in zip(vectors, starts, strict=True))


def conversions(module: Module, field: Field) -> None:
    machine, size, lanes = Machine(module, Bits(), x86.run), field.limb_bytes, field.lanes
    words, count = [z3.BitVec(f"w{i}", 32) for i in range(8 * lanes)], len(field.starts) * lanes
    a, b = ([z3.BitVec(f"{name}{i}", 8 * size) for i in range(count)] for name in "ab")

    def pairs(limbs: list, integers: list):
        """For each lane: whether its limbs are reduced, their value, and its integer's value."""
        for i, lane in enumerate(by_lane(field, limbs)):
            value = number(lane, field.starts, 8 * size)
            bounds = zip(lane, field.reduced.limbs, strict=True)
            each = [z3.ULT(number([x], [0], 8 * size), limit) for x, limit in bounds]
            integer = number(integers[8 * i : 8 * i + 8], range(0, 256, 32), 32)
            yield z3.And(*each, z3.ULT(value, field.reduced.value)), value, integer

    machine.call("fe_from_integer", out := unset(size * count), array(4, words))
    for is_reduced, value, given in pairs(out.items(size), words):
        right = z3.And(is_reduced, value == given)
        require(holds(z3.Implies(z3.ULT(given, 2**255), right)), "fe_from_integer is exact")

    machine.call("fe_to_integer", out := unset(32 * lanes), array(size, a))
    for is_reduced, value, result in pairs(a, out.items(4)):
        require(holds(z3.Implies(is_reduced, result == value)), "fe_to_integer is exact")

    for choices in product((0, 1), repeat=lanes):
        masks = [choice * (2**64 - 1) for choice in choices]
        mask = array(8, masks) if lanes > 1 else masks[0] % 2**32
        machine.call("fe_select", out := unset(size * count), mask, array(size, a), array(size, b))
        same = [x == (a if choices[i % lanes] else b)[i] for i, x in enumerate(out.items(size))]
        require(holds(z3.And(same)), "fe_select selects")


def field(module: Module, name: str) -> None:
    conversions(module, FIELDS[name])
    for in_place in (False, True):
        arithmetic(module, FIELDS[name], in_place)


def canonical(module: Module) -> None:
    words, starts = z3.BitVecs("w0 w1 w2 w3 w4 w5 w6 w7", 32), range(0, 256, 32)
    Machine(module, Bits()).call("integer_reduce", out := array(4, words))
    a, r = number(words, starts, 32), number(out.items(4), starts, 32)
    right = z3.And(z3.ULT(r, P), z3.Or([r + n * P == a for n in range(3)]))
    require(holds(right), "integer_reduce gives the representative below p")
