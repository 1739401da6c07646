"""The types of the planning options. Do not edit: `python tests/python/test_keywords.py` writes this file."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypedDict

from ._values import Amount, Interval, Limit, Span


class RuleKeywords(TypedDict, total=False):
    minimize: bool | None
    maximize: bool | None
    step_cost: Amount | None
    window_cost: Amount | None
    start: Any
    end: Any
    pin: Mapping[Any, Any] | Iterable[tuple[Any, Any]] | None
    hops: int | None
    min_stay: Span | None
    max_moves: int | None
    move_cost: Amount | None
    edge_cost: Amount | None
    length: Limit | None
    quota: Limit | None
    windows: Limit | None
    rest: Limit | None
    profile: str | Iterable[Amount | tuple[str, Span]] | None
    on: Interval | Iterable[Interval] | None
    prefer: Literal["early", "late"] | None
    per: Span | None
    short: Literal["error", "skip", "fill"] | None
    power: str | None
    energy: str | tuple[str | None, str | None] | None
    efficiency: str | None
    worth: str | None
    max_price: str | None
    unit: str | None
    fee: Any
    tax: str | None
    carbon: Any
    carbon_price: str | None
    running: Span | None
    rested: Span | None
    alternatives: int | None
