"""Fields of a frozen result that may be given as functions, which are called when first read."""

from dataclasses import fields
from typing import Any, TypeVar

Result = TypeVar("Result")


class _Deferred:
    def __init__(self, name: str, default: Any) -> None:
        self._name, self._default = name, default

    def __get__(self, result: Any, owner: object = None) -> Any:
        if result is None:
            return self
        if callable(value := result.__dict__.get(self._name, self._default)):
            value = result.__dict__[self._name] = value()
        return value

    def __set__(self, result: Any, value: Any) -> None:
        result.__dict__[self._name] = value


def defer(kind: type, *names: str) -> None:
    """Let some fields of a dataclass be functions."""
    for name in names:
        setattr(kind, name, _Deferred(name, getattr(kind, name, None)))


def changed(result: Result, **values: Any) -> Result:
    """As `dataclasses.replace`, but this leaves the deferred fields unread."""
    copy = object.__new__(type(result))
    vars(copy).update(vars(result), **values)
    return copy


def settled(result: Any) -> dict[str, Any]:
    """Every field's value, for a pickle."""
    return {field.name: getattr(result, field.name) for field in fields(result)}
