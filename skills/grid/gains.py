"""A stat's gain as a cell shows it, such as +10 or +5%."""

import re
from typing import NamedTuple

from reldens_admin.engine.content.modifiers import Operation

_NUMBER = r"[0-9]{1,9}(?:\.[0-9]{1,6})?"
_TYPED = re.compile(rf"([-+×÷=]?) *({_NUMBER}) *(%?)")
_PLAINER = str.maketrans("−xX*/", "-×××÷")
#: What stands before and after the number.
_SIGNS: dict[int | None, tuple[str, str]] = {
    Operation.ADD: ("+", ""),
    Operation.SUBTRACT: ("-", ""),
    Operation.ADD_PERCENT: ("+", "%"),
    Operation.SUBTRACT_PERCENT: ("-", "%"),
    Operation.MULTIPLY: ("×", ""),
    Operation.DIVIDE: ("÷", ""),
    Operation.SET: ("=", ""),
    Operation.SET_NUMBER: ("=", ""),
}
_OPERATIONS = {signs: operation for operation, signs in _SIGNS.items()}


class Gain(NamedTuple):
    operation: int | None
    value: str

    @classmethod
    def parse(cls, text: str) -> "Gain":
        """Raises ValueError, with advice."""
        match = _TYPED.fullmatch(text.translate(_PLAINER))
        operation = match and _OPERATIONS.get((match[1] or "+", match[3]))
        if not (match and operation) or (operation == Operation.DIVIDE and not float(match[2])):
            raise ValueError("Write a gain such as 10, -2, 5%, ×2, ÷2 or =100.")
        return cls(int(operation), match[2])

    @property
    def text(self) -> str | None:
        """None for one that a cell cannot show."""
        signs = _SIGNS.get(self.operation)
        return self.value.join(signs) if signs and re.fullmatch(_NUMBER, self.value) else None
