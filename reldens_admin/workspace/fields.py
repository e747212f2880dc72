"""The game's column types. Their validators guard edits; a pull stores whatever it finds."""

from typing import Any, TypeVar

from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models.fields.related_descriptors import ForwardManyToOneDescriptor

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
