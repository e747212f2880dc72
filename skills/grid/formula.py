"""Arithmetic that a maker types to fill a column. It is parsed, and never run as code."""

import ast
import math
import operator
from collections.abc import Callable, Mapping
from typing import Any

from reldens_admin.engine.combat.numbers import ceil, floor, round_half_up

MAX_LENGTH = 200
NAMES = ("level", "previous")
_OPERATORS: dict[type[ast.AST], Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Mod: operator.mod,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_FUNCTIONS: dict[str, Callable[..., float]] = {
    "round": round_half_up,
    "floor": floor,
    "ceil": ceil,
    "sqrt": math.sqrt,
    "log": math.log,
    "min": min,
    "max": max,
}
ADVICE = f"Use numbers, {' and '.join(NAMES)}, + - * / ^ %, and {', '.join(_FUNCTIONS)}."


class FormulaError(ValueError):
    pass


def _value(node: ast.AST, names: Mapping[str, float]) -> float:
    """Every number is a float, so no power can grow without bound."""
    match node:
        case ast.Constant(int() | float() as number) if not isinstance(number, bool):
            return float(number)
        case ast.Name(name) if name in names:
            return names[name]
        case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_value(operand, names))
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_value(left, names), _value(right, names))
        case ast.Call(ast.Name(name), arguments, []) if name in _FUNCTIONS:
            return _FUNCTIONS[name](*(_value(argument, names) for argument in arguments))
    raise FormulaError(f"A formula cannot hold “{ast.unparse(node)}”. {ADVICE}")


class Formula:
    def __init__(self, text: str) -> None:
        if len(text) > MAX_LENGTH:
            raise FormulaError(f"A formula has at most {MAX_LENGTH} characters.")
        plain = text.lower().replace("^", "**").replace("×", "*").strip().removeprefix("=")
        try:
            self._tree: Any = ast.parse(plain.strip(), mode="eval").body
        except (SyntaxError, ValueError):
            raise FormulaError(f"“{text}” is not a whole formula. {ADVICE}") from None

    def at(self, level: int, previous: float) -> int:
        """Rounded, since experience and stats are whole numbers."""
        try:
            names = dict(zip(NAMES, (float(level), float(previous)), strict=True))
            return int(round_half_up(_value(self._tree, names)))
        except FormulaError:
            raise
        except (ArithmeticError, ValueError, TypeError):
            raise FormulaError(f"The formula gives no number at level {level}.") from None
