"""Single values, checked and turned into the few types that the binding takes. Errors name the option."""

import datetime
import numbers
import os
import sys
from decimal import Decimal
from typing import Any, TypeAlias, TypeGuard

import numpy as np
from numpy.typing import NDArray

from ._errors import InputError

Array: TypeAlias = NDArray[Any]
Path: TypeAlias = str | os.PathLike[str]
Amount: TypeAlias = float | Decimal | str
Span: TypeAlias = int | str | datetime.timedelta | np.timedelta64
Limit: TypeAlias = Span | tuple[Span | None, Span | None]
Time: TypeAlias = str | datetime.date | datetime.time | np.datetime64
Interval: TypeAlias = str | tuple[Time, Time]

#: More steps, moves or plans than any problem has, and few enough for the binding's integers.
LARGEST_COUNT = 2**62


def is_a(value: object, module: str, *classes: str) -> bool:
    """Whether the value is of an optional library's class. The library is never imported just to ask."""
    library = sys.modules.get(module)
    return library is not None and isinstance(value, tuple(getattr(library, name) for name in classes))


def is_sparse(value: object) -> bool:
    return is_a(value, "scipy.sparse", "sparray", "spmatrix")


def is_path(value: object) -> TypeGuard[Path]:
    return isinstance(value, (str, os.PathLike))


def is_whole(value: Any) -> bool:
    """Whether it is an integer, or a float without a fraction, as integers become in a table beside a float."""
    if type(value) is int:
        return True
    if isinstance(value, float | np.floating):
        return float(value).is_integer()
    return isinstance(value, numbers.Integral) and not isinstance(value, bool | np.timedelta64)


def is_number(value: Any) -> bool:
    return isinstance(value, numbers.Real | Decimal | np.bool_) and not isinstance(value, np.timedelta64)


def is_missing(value: Any) -> bool:
    """Whether it is None, NaN, or a library's word for an empty cell."""
    if value is None or value is np.ma.masked or is_a(value, "pandas.api.typing", "NAType", "NaTType"):
        return True
    return isinstance(value, float | Decimal | np.generic) and bool(value != value)


def wrong(option: str, value: object, wanted: str) -> InputError:
    shown = repr(value.item() if isinstance(value, np.generic) else value)
    if len(shown) > 60 or "\n" in shown:
        shown = f"a {type(value).__name__}"
    return InputError(f"`{option}` takes {wanted}, not {shown}")


def flag(option: str, value: object) -> bool:
    if value is not None and not (isinstance(value, int | np.integer | np.bool_) and value in (0, 1)):
        raise wrong(option, value, "True or False")
    return bool(value)


def count(option: str, value: Any) -> int:
    if not is_whole(value) or not 0 <= value <= LARGEST_COUNT:
        raise wrong(option, value, "a whole number, 0 or more")
    return int(value)


def number(option: str, value: Any) -> float | str:
    """A float as it is, and any other number as it is spelt, so that none of its digits is lost or made up."""
    if isinstance(value, float):
        return value
    if isinstance(value, numbers.Real | Decimal | str) and not isinstance(value, bool | np.timedelta64):
        return str(value)
    raise wrong(option, value, "a number")


def span(option: str, value: Any) -> str:
    """A number of steps or a duration, as the command line spells it."""
    if type(value) is int:
        return str(count(option, value))
    if isinstance(value, np.timedelta64) and np.datetime_data(value.dtype)[0] not in ("Y", "M", "generic"):
        value = value.astype("m8[us]").item()
    if isinstance(value, datetime.timedelta):
        return f"{Decimal(value // datetime.timedelta(microseconds=1)) / 10**6:f}s"
    if isinstance(value, str):
        return value
    if is_whole(value):
        return str(count(option, value))
    raise wrong(option, value, 'a whole number of steps, or a duration such as "72h"')


def limit(option: str, value: Any) -> str:
    """A span, or a pair of them, either of which may be None."""
    if not isinstance(value, tuple | list):
        return span(option, value)
    if len(value) != 2:
        raise wrong(option, value, "one value, or a pair (least, most)")
    # A least of 0 is no minimum, which the command line says by leaving it out.
    least = None if value[0] == 0 else value[0]
    return "..".join("" if end is None else span(option, end) for end in (least, value[1]))


def is_time(value: Any) -> bool:
    """Whether it is a date or a time of Python's, or of a climate model's calendar."""
    return isinstance(value, datetime.date) or is_a(value, "cftime", "datetime")


def label(value: Any) -> str:
    """A time in ISO 8601, and anything else as it prints."""
    if isinstance(value, np.datetime64):
        # Midnight keeps its time, since a bare date means the whole day.
        is_date = np.datetime_data(value.dtype)[0] in ("Y", "M", "W", "D")
        value = value if is_date else value.astype("M8[us]").item()
    return str(value.isoformat() if is_time(value) else value)


def zone_name(tz: Any) -> str | None:
    """A time zone's name or fixed offset, if it has either."""
    if name := tz if isinstance(tz, str) else getattr(tz, "key", None) or getattr(tz, "zone", None):
        return str(name)
    if not isinstance(tz, datetime.tzinfo) or tz.utcoffset(None) is None:
        return None
    return datetime.time(tzinfo=tz).isoformat()[8:].replace("+00:00", "") or "UTC"


def zone(tz: Any) -> str:
    if (name := zone_name(tz)) is None:
        raise wrong("tz", tz, 'the name of a zone, such as "Europe/Berlin", a ZoneInfo or a fixed offset')
    return name
