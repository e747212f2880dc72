"""The game's column types. Their validators guard edits; a pull stores whatever it finds."""

import decimal
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, TypeVar

from django.core.checks import CheckMessage
from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.core.validators import MaxLengthValidator, MaxValueValidator, MinValueValidator
from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models.fields.related_descriptors import ForwardManyToOneDescriptor

from reldens_admin.engine.vocabulary import Param

MAX_TEXT_BYTES = 65_535
YES_NO = [(1, "Yes"), (0, "No")]

_Set = TypeVar("_Set", contravariant=True)
_Get = TypeVar("_Get", covariant=True)


def fits_text_column(value: str) -> None:
    if len(value.encode()) > MAX_TEXT_BYTES:
        raise ValidationError(f"The game's column holds at most {MAX_TEXT_BYTES:,} bytes.")


class Varchar(models.CharField[_Set, _Get]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **{"max_length": 255} | kwargs)

    def db_type(self, connection: BaseDatabaseWrapper) -> str:
        return "text"


class Text(models.TextField[_Set, _Get]):
    default_validators = [fits_text_column]


class JsonText(Text[_Set, _Get]):
    """JSON kept as text: key order decides the payload, and broken JSON must be importable."""

    def __init__(self, *args: Any, vocabulary: Sequence[Param] = (), **kwargs: Any) -> None:
        #: The keys that the engine reads from it. Migrations leave this out.
        self.vocabulary = vocabulary
        super().__init__(*args, **kwargs)
        if self.max_length:
            self.validators.append(MaxLengthValidator(self.max_length))


class Spelt(Varchar[_Set, _Get]):
    """A value that is kept as the text that MySQL prints for it, so that rows stay plain JSON."""

    def spell(self, text: str) -> str:
        """Raises ValueError, with advice, for text that is no such value."""
        raise NotImplementedError

    def clean(self, value: Any, model_instance: models.Model | None) -> Any:
        try:
            return super().clean(value and self.spell(value), model_instance)
        except ValueError as error:
            raise ValidationError(str(error)) from None


class DateTime(Spelt[_Set, _Get]):
    def spell(self, text: str) -> str:
        with suppress(ValueError):
            moment = datetime.fromisoformat(text.strip())
            if moment.tzinfo is None:
                return moment.isoformat(" ", "seconds")
        raise ValueError("Write a date and a time with no zone, such as 2030-12-24 18:00.")


class Decimal(Spelt[_Set, _Get]):
    def __init__(self, *args: Any, places: int = 2, **kwargs: Any) -> None:
        #: The digits after the point in the game's column. Migrations leave this out.
        self.places = places
        super().__init__(*args, **kwargs)

    def spell(self, text: str) -> str:
        with suppress(ArithmeticError):
            number = round(decimal.Decimal(text), self.places)
            if number == decimal.Decimal(text):
                return f"{number + 0:f}"  # Adding 0 drops the sign of -0.
        raise ValueError(f"Write a number with at most {self.places} digits after the point.")


class Signed(models.BigIntegerField[_Set, _Get]):
    default_validators = [MinValueValidator(-(2**31)), MaxValueValidator(2**31 - 1)]


class Unsigned(models.BigIntegerField[_Set, _Get]):
    default_validators = [MinValueValidator(0), MaxValueValidator(2**32 - 1)]


class Flag(models.BigIntegerField[_Set, _Get]):
    """A yes or no that stays an integer, because a 2 reaches the payload."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **{"choices": YES_NO} | kwargs)


class _NoneIfMissing(ForwardManyToOneDescriptor[Any]):
    def get_object(self, instance: models.Model) -> Any:
        try:
            return super().get_object(instance)
        except ObjectDoesNotExist:
            return None


class Reference(models.ForeignKey[_Set, _Get]):
    """A foreign key that may dangle. It then reads as None, and keeps its id.

    Declare it nullable even where it is required, so that joins keep the orphans.
    """

    forward_related_accessor_class = _NoneIfMissing

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **{"db_constraint": False} | kwargs)

    def check(self, **kwargs: Any) -> list[CheckMessage]:
        """The write gate keeps a target's key unique, where Django asks for a constraint."""
        return [message for message in super().check(**kwargs) if message.id != "fields.E311"]
