"""No option that is given twice is dropped in silence."""

from copy import copy
from typing import Any

import typer
from typer.core import TyperCommand, TyperOption


class StrictCommand(TyperCommand):
    """An option that takes one value refuses two different ones, where click keeps the last."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        single = [
            option
            for option in self.params
            if isinstance(option, TyperOption) and not (option.multiple or option.is_flag)
        ]
        twin = copy(self)  # which collects every value of those options
        twin.params = [_repeatable(param) if param in single else param for param in self.params]
        given, _, _ = twin.make_parser(ctx).parse_args(list(args))
        for option in single:
            if len(values := dict.fromkeys(given.get(option.name or "", ()))) > 1:
                shown = " and ".join(map(repr, values))
                raise typer.BadParameter(f"It takes one value, but got {shown}.", ctx, option)
        return super().parse_args(ctx, args)


def _repeatable(option: Any) -> Any:
    option = copy(option)
    option.multiple = True
    return option
