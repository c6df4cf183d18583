#!/usr/bin/env python3
"""Regenerates soa-core/src/math/{single,double}/coefficients.rs. It needs mpmath and rustfmt.

Each polynomial minimises the largest relative error of the function that it is part of, by the
Remez exchange algorithm. Coefficients are rounded one at a time, and the rest are fitted again to
make up for it.
"""

import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

from mpmath import mp, mpf

mp.prec = 256

MATH = Path(__file__).resolve().parent.parent / "soa-core/src/math"
GRID_POINTS = 600

Function = Callable[[mpf], mpf]


@dataclass(frozen=True)
class Format:
    name: str
    precision: int

    def literal(self, value: mpf) -> str:
        """The shortest Rust literal for `value`, which must be a number of this format."""
        for digits in range(1, 18):
            text = mp.nstr(value, digits, min_fixed=-3, max_fixed=3)
            if round_to_bits(mpf(text), self.precision) == value:
                return text
        raise ValueError(f"{value} is not an {self.name}")


F32 = Format("f32", 24)
F64 = Format("f64", 53)


@dataclass(frozen=True)
class Shape:
    """The form `head(r) + r^power * polynomial(r^step)`."""

    text: str
    head: Function
    power: int
    step: int


ODD = Shape("r + r³ {}(r²)", lambda r: r, 3, 2)
EVEN = Shape("1 + r² {}(r²)", lambda r: 1, 2, 2)
EXP = Shape("1 + r + r² {}(r)", lambda r: 1 + r, 2, 1)
EXP_M1 = Shape("r + r² {}(r)", lambda r: r, 2, 1)
EXP2 = Shape("1 + r {}(r)", lambda r: 1, 1, 1)
LN = Shape("2r + r³ {}(r²)", lambda r: 2 * r, 3, 2)
LONG_LN = Shape("2r + 2r³/3 + r⁵ {}(r²)", lambda r: 2 * r + 2 * r**3 / 3, 5, 2)
LOG2 = Shape("r {}(r²)", lambda r: 0, 1, 2)


def round_to_bits(value: mpf, bits: int) -> mpf:
    with mp.workprec(bits):
        return +value


def chebyshev_grid(low: mpf, high: mpf) -> list[mpf]:
    angles = (mp.pi * (i + 0.5) / GRID_POINTS for i in range(GRID_POINTS))
    return [(low + high) / 2 - (high - low) / 2 * mp.cos(angle) for angle in angles]


def alternating_peaks(errors: list[mpf], level: mpf, count: int) -> list[int]:
    peaks = []
    for i, error in enumerate(errors):
        if abs(error) < abs(level) * (1 - mpf("1e-20")):
            continue
        if not peaks or (error > 0) != (errors[peaks[-1]] > 0):
            peaks.append(i)
        elif abs(error) > abs(errors[peaks[-1]]):
            peaks[-1] = i
    while len(peaks) > count:
        peaks.pop(0 if abs(errors[peaks[0]]) < abs(errors[peaks[-1]]) else -1)
    return peaks


def remez(rows: list[list[mpf]], targets: list[mpf]) -> list[mpf]:
    """The coefficients that minimise the largest `|row . coefficients - target|`."""
    count = len(rows[0]) + 1
    reference = [int((i + 0.7) * len(rows) / (count + 0.1)) for i in range(count)]
    for _ in range(100):
        system = mp.matrix([rows[at] + [(-1) ** i] for i, at in enumerate(reference)])
        *coefficients, level = mp.lu_solve(system, [targets[at] for at in reference])
        errors = [mp.fdot(row, coefficients) - target for row, target in zip(rows, targets)]
        peaks = alternating_peaks(errors, level, count)
        if peaks == reference:
            break
        reference = peaks
    return coefficients


def fit(rows: list[list[mpf]], targets: list[mpf], bits: int) -> tuple[list[mpf], mpf]:
    """Rounded coefficients, and the largest error that they leave."""
    rounded = []
    while rows[0]:
        # The errors of the best fit alternate only if its first term has one sign throughout.
        targets = [target * mp.sign(row[0]) for row, target in zip(rows, targets)]
        rows = [[term * mp.sign(row[0]) for term in row] for row in rows]
        rounded.append(round_to_bits(remez(rows, targets)[0], bits))
        targets = [target - row[0] * rounded[-1] for row, target in zip(rows, targets)]
        rows = [row[1:] for row in rows]
    return rounded, max(map(abs, targets))


def estrin(terms: list[str], power: int = 1) -> str:
    """Estrin's scheme, whose short chains of dependent operations run faster than Horner's."""
    if len(terms) == 1:
        return terms[0]
    x = "x" if power == 1 else f"x{power}"
    grouped = [f"({term})" if "x" in term else term for term in terms]
    if len(terms) == 3:
        return f"{grouped[0]} + {x} * ({grouped[1]} + {x} * {grouped[2]})"
    pairs = [f" + {x} * ".join(grouped[i : i + 2]) for i in range(0, len(terms), 2)]
    return estrin(pairs, power * 2)


@dataclass(frozen=True)
class Polynomial:
    form: Format
    name: str
    doc: str
    coefficients: list[mpf]
    error: mpf

    def literals(self) -> list[str]:
        return [self.form.literal(coefficient) for coefficient in self.coefficients]

    def comment(self) -> str:
        return f"/// {self.doc}, with a relative error of {float(self.error):.1e}.\n"

    def __str__(self) -> str:
        parameter = f"{'x' if len(self.coefficients) > 1 else '_'}: {self.form.name}"
        return self.comment() + rust_function(self.form, self.name, parameter, self.literals())


def rust_function(form: Format, name: str, parameters: str, terms: list[str]) -> str:
    body = estrin(terms)
    squares = [("x2", "x"), ("x4", "x2"), ("x8", "x4"), ("x16", "x8")]
    lets = "".join(f"let {new} = {old} * {old};\n" for new, old in squares if f"{new} " in body)
    signature = f"fn {name}({parameters}) -> {form.name}"
    return f"#[inline(always)]\npub(super) {signature} {{\n{lets}{body}\n}}\n"


def series(
    form: Format,
    name: str,
    left: str,
    exact: Function,
    limit: mpf,
    terms: int,
    shape: Shape,
) -> Polynomial:
    """Fits `exact(r)`, which the docs call `left`, for `|r| <= limit`."""
    grid = chebyshev_grid(mpf(0) if shape.step == 2 else -limit, limit)
    rows = [[r ** (shape.power + shape.step * i) / exact(r) for i in range(terms)] for r in grid]
    targets = [1 - shape.head(r) / exact(r) for r in grid]
    doc = f"`{left} = {shape.text.format(name)}` for `|r| <= {float(limit):.4g}`"
    return Polynomial(form, name, doc, *fit(rows, targets, form.precision))


def with_leading_one(tail: Polynomial, name: str, doc: str) -> Polynomial:
    """`1 + x * tail(x)` as one polynomial, which takes fewer steps in a row but rounds more."""
    return Polynomial(tail.form, name, doc, [mpf(1), *tail.coefficients], tail.error)


def tangent(form: Format, limit: mpf, terms_above: int, terms_below: int) -> list[Polynomial]:
    """Fits a ratio of polynomials. Multiplied by its denominator, the problem is linear."""
    rows, targets = [], []
    for r in chebyshev_grid(mpf(0), limit):
        ratio = r / mp.tan(r)
        below = [-(r ** (2 * i + 2)) for i in range(terms_below)]
        above = [ratio * r ** (2 * i + 2) for i in range(terms_above)]
        # The denominator is close to the cosine.
        rows.append([term / mp.cos(r) for term in below + above])
        targets.append((1 - ratio) / mp.cos(r))
    coefficients, error = fit(rows, targets, form.precision)
    above_doc = "`tan(r) = (r + r³ tan_above(r²)) / (1 + r² tan_below(r²))`"
    below_doc = "The denominator of [`tan_above`]"
    return [
        Polynomial(form, "tan_above", above_doc, coefficients[terms_below:], error),
        Polynomial(form, "tan_below", below_doc, coefficients[:terms_below], error),
    ]


def split(form: Format, name: str, doc: str, value: mpf, short_parts: int, bits: int) -> str:
    """A constant as a sum. A short part times a small enough whole number is exact."""
    parts = []
    for width in [bits] * short_parts + [form.precision]:
        parts.append(round_to_bits(value - sum(parts), width))
    return (
        f"/// {doc} as a sum. Each part but the last has at most {bits} significant bits.\n"
        f"pub(super) const {name}: [{form.name}; {len(parts)}] = "
        f"[{', '.join(map(form.literal, parts))}];\n"
    )


def two_over_pi(form: Format, word_bits: int, max_exponent: int) -> str:
    """Enough bits for a window of three words at each exponent, with two bits before the point."""
    count = max_exponent // word_bits + 3
    with mp.workprec(2 * count * word_bits):
        whole = int(2 / mp.pi * mpf(2) ** (count * word_bits - 2 - form.precision))
    words = [(whole >> (word_bits * i)) % 2**word_bits for i in reversed(range(count))]
    literals = ", ".join(f"0x{word:0{word_bits // 4 + word_bits // 16 - 1}_x}" for word in words)
    return (
        f"/// The bits of 2/π. The point is after the first {form.precision + 2}, which are zeros.\n"
        f"pub(super) const TWO_OVER_PI: [u{word_bits}; {count}] = [{literals}];\n"
    )


def ln_ratio(r: mpf) -> mpf:
    return mp.log((1 + r) / (1 - r))


def log2_ratio(r: mpf) -> mpf:
    return ln_ratio(r) / mp.log(2)


def exp2(r: mpf) -> mpf:
    return 2**r


def items(form: Format) -> list[str | Polynomial]:
    def pick(single: int, double: int) -> int:
        return single if form is F32 else double

    # These have a margin, since the multiple to subtract comes from a rounded quotient.
    angle = mpf("0.7875") if form is F32 else mpf("0.7854")
    half_ln_2 = mpf("0.3467")
    # (sqrt(2) - 1) / (sqrt(2) + 1)
    ratio = mpf("0.1716")
    half, one = mpf(0.5), mpf(1)

    sine = series(form, "sin_tail", "sin(r)", mp.sin, angle, pick(3, 6), ODD)
    cosine = series(form, "cos_tail", "cos(r)", mp.cos, angle, pick(3, 6), EVEN)

    found = [
        "/// The largest angle that the trigonometric polynomials are fitted to.\n"
        f"pub(super) const MAX_REDUCED_ANGLE: {form.name} = {mp.nstr(angle, 4)};\n",
        # The multiples reach 10^4 / (pi / 2) < 2^13 and 10^9 / (pi / 2) < 2^30.
        split(form, "HALF_PI_PARTS", "π/2", mp.pi / 2, pick(3, 4), pick(11, 23)),
        two_over_pi(form, pick(32, 64), pick(128, 1024)),
        # The multiples are exponents, which stay below 2^8 and 2^11.
        split(form, "LN_2_PARTS", "ln(2)", mp.log(2), 1, pick(16, 42)),
        split(form, "LOG10_2_PARTS", "log10(2)", mp.log10(2), 1, pick(16, 42)),
        sine,
        cosine,
        with_leading_one(sine, "whole_sin", "`sin(r) = r whole_sin(r²)`"),
        with_leading_one(cosine, "whole_cos", "`cos(r) = whole_cos(r²)`"),
        *tangent(form, angle, pick(1, 3), pick(2, 4)),
        series(form, "asin_tail", "asin(r)", mp.asin, half, pick(5, 12), ODD),
        series(form, "atan_tail", "atan(r)", mp.atan, one, pick(8, 19), ODD),
        series(form, "exp_tail", "exp(r)", mp.exp, half_ln_2, pick(4, 10), EXP),
        series(form, "exp_m1_tail", "exp(r) - 1", mp.expm1, half_ln_2, pick(5, 10), EXP_M1),
        series(form, "exp2_tail", "2^r", exp2, half, pick(5, 11), EXP2),
        series(form, "ln_tail", "ln((1+r)/(1-r))", ln_ratio, ratio, pick(3, 7), LN),
    ]
    if form is F32:
        # `powf` works in `f64`, but needs only some of its precision.
        found += [
            series(F64, "wide_log2", "log2((1+r)/(1-r))", log2_ratio, ratio, 4, LOG2),
            series(F64, "wide_exp2_tail", "2^r", exp2, half, 6, EXP2),
        ]
    else:
        # `powf` magnifies the error of its logarithm by up to 745.
        found.append(series(F64, "long_ln_tail", "ln((1+r)/(1-r))", ln_ratio, ratio, 7, LONG_LN))
    return found


def main() -> None:
    header = (
        "//! Generated by scripts/math-coefficients.py. Change that script, not this file.\n\n"
        "#![allow(clippy::approx_constant)]\n"
    )
    for form, directory in [(F32, "single"), (F64, "double")]:
        path = MATH / directory / "coefficients.rs"
        path.write_text("\n".join([header, *map(str, items(form))]), encoding="utf-8")
        subprocess.run(["rustfmt", "--edition", "2024", path], check=True)


if __name__ == "__main__":
    main()
