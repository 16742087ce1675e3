"""Arithmetic on decimals. The expression is parsed and never run, and no number can outgrow the context."""

import ast
import decimal
import math
import operator
import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal

from deskmate.errors import DeskmateError

MAX_LENGTH = 300
SHOWN_DIGITS = 12  # of a result that is not whole
_CONTEXT = decimal.Context(prec=60, Emax=999, Emin=-999, rounding=decimal.ROUND_HALF_UP)
_SPELLINGS = (
    (r"(?<![\d.])\d{1,3}(?:,\d{3})+(?!\d)", lambda number: number[0].replace(",", "")),
    (r"(?<![\d.])0+(?=\d)|[$€£¥]|[=?\s]+$", ""),
    (r"[×·]|(?<![a-z])x(?![a-z])|\bof\b", "*"),
    (r"([\d.]+) ?%(?! ?[\d(])", r"(\1/100)"),
    ("÷", "/"),
    ("[−–]", "-"),
    (r"\^", "**"),
)
_OPERATORS: dict[type, Callable[..., Decimal]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_FUNCTIONS: dict[str, Callable[..., Decimal]] = {
    "sqrt": Decimal.sqrt,
    "exp": Decimal.exp,
    "ln": Decimal.ln,
    "log10": Decimal.log10,
    "abs": abs,
    "min": min,
    "max": max,
    "round": lambda value, places=0: value.quantize(Decimal(1).scaleb(-places)),
}
_CONSTANTS = {"pi": Decimal(math.pi), "e": Decimal(math.e)}


def calculate(expression: str) -> str:
    if len(expression) > MAX_LENGTH:
        raise DeskmateError(f"An expression may have at most {MAX_LENGTH} characters.")
    text = re.sub("[⁰¹²³⁴-⁹]+", r"^\g<0>", expression)
    text = unicodedata.normalize("NFKC", text).lower()
    for pattern, replacement in _SPELLINGS:
        text = re.sub(pattern, replacement, text)
    text = " ".join(text.split())
    try:
        with decimal.localcontext(_CONTEXT) as context:
            value = +_value(ast.parse(text, mode="eval").body, text)
            if not value.is_finite():
                raise decimal.InvalidOperation
            if value != value.to_integral_value():
                context.prec = max(SHOWN_DIGITS, value.adjusted() + 5)
            return f"{value.normalize():{'f' if abs(value.adjusted()) < context.prec else 'e'}}"
    except ZeroDivisionError:
        raise DeskmateError("It divides by zero.") from None
    except decimal.Overflow:
        raise DeskmateError("The result is too large.") from None
    except ArithmeticError:
        raise DeskmateError("It has no result among the real numbers.") from None
    except (SyntaxError, ValueError, TypeError):
        known = ", ".join([*_FUNCTIONS, *_CONSTANTS])
        raise DeskmateError(
            f"That is not arithmetic. Write the numbers themselves, with a decimal point, + - * / ^ % and {known}."
        ) from None


def _value(node: ast.expr, text: str) -> Decimal:
    match node:
        case ast.Constant(value) if type(value) in (int, float):
            return Decimal(ast.get_source_segment(text, node) or "")
        case ast.Name(name) if name in _CONSTANTS:
            return _CONSTANTS[name]
        case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_value(operand, text))
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_value(left, text), _value(right, text))
        case ast.Call(ast.Name(name), arguments, []) if name in _FUNCTIONS:
            return _FUNCTIONS[name](*(_value(argument, text) for argument in arguments))
    raise ValueError
