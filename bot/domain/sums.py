"""Arithmetic on decimals, written as on paper: 3 + 5 ^ 2, √16 ÷ 4, 15% of 80, 17 mod 5."""

import ast
import decimal
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

LONGEST = 200
DIGITS = 60  # no result is larger than this many digits, so a whole number is never rounded

Fault = Literal["unreadable", "too_long", "too_big", "by_zero", "undefined"]

_OPERATIONS: dict[type[ast.operator], Callable[[Decimal, Decimal], Decimal]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
    ast.Mod: lambda a, b: (a % b + b) % b,  # a Decimal's own remainder can be negative
}
_PYTHON = str.maketrans({"×": "*", "÷": "/", "^": "**", "√": "~"})


class BadSum(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault


@dataclass(frozen=True)
class Answer:
    value: Decimal
    exact: bool


def parse(written: str) -> ast.expr:
    """Python's grammar supplies the precedence. Nothing is ever run."""
    if len(written) > LONGEST:
        raise BadSum("too_long")
    if not re.fullmatch(r"(?:[\d. +\-×÷^√%()]|mod|of)+", written):
        raise BadSum("unreadable")
    # Numbers are quoted so that they never become floats; a percentage is a set of one.
    source = re.sub(
        r"(\d+(?:\.\d+)?)(%?)", lambda n: f"{{'{n[1]}'}}" if n[2] else f"('{n[1]}')", written
    )
    source = source.translate(_PYTHON).replace("of", "*").replace("mod", "%")
    try:
        tree = ast.parse(source.strip(), mode="eval").body
    except SyntaxError:
        raise BadSum("unreadable") from None
    if any(isinstance(node, ast.Call | ast.Tuple | ast.FloorDiv) for node in ast.walk(tree)):
        raise BadSum("unreadable")
    return tree


def work_out(written: str) -> Answer:
    tree = parse(written)
    limits = decimal.Context(prec=DIGITS, Emax=DIGITS - 1, Emin=-DIGITS)
    limits.traps[decimal.Subnormal] = True
    with decimal.localcontext(limits) as context:
        try:
            value = +_value(tree)
        except (decimal.Overflow, decimal.Subnormal):
            raise BadSum("too_big") from None
        except ZeroDivisionError:
            raise BadSum("by_zero") from None
        except decimal.InvalidOperation:
            raise BadSum("undefined") from None
        if not value.is_finite():  # 0 ^ -1
            raise BadSum("by_zero")
        return Answer(value, exact=not context.flags[decimal.Inexact])


def _value(node: ast.expr) -> Decimal:
    match node:
        case ast.Constant(str(figures)):
            return Decimal(figures)
        case ast.Set([percent]):
            return _value(percent) / 100
        case ast.UnaryOp(ast.Invert(), operand):
            return _value(operand).sqrt()
        case ast.UnaryOp(sign, operand):
            return -_value(operand) if isinstance(sign, ast.USub) else _value(operand)
        case ast.BinOp(left, ast.Add() | ast.Sub() as op, ast.Set() as share) if not isinstance(
            left, ast.Set
        ):  # as on a till, 80 + 10% is 88
            return _value(left) * _OPERATIONS[type(op)](Decimal(1), _value(share))
        case ast.BinOp(left, op, right) if type(op) in _OPERATIONS:
            return _OPERATIONS[type(op)](_value(left), _value(right))
    raise BadSum("unreadable")
