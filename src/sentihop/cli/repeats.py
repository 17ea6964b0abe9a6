"""No option that is given twice is dropped in silence."""

from copy import copy
from typing import Any

import typer
from typer.core import TyperCommand, TyperOption


class StrictCommand(TyperCommand):
    """An option that takes one value refuses two different ones, where click keeps the last."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        collector = copy(self)  # the same command, but it keeps every value of every option
        collector.params = list(map(copy, self.params))
        options = [param for param in collector.params if isinstance(param, TyperOption)]
        single = [option for option in options if not (option.multiple or option.is_flag)]
        for option in single:
            option.multiple = True
        given, _, _ = collector.make_parser(ctx).parse_args(list(args))
        for option in single:
            if len(values := dict.fromkeys(given.get(option.name or "", ()))) > 1:
                shown = " and ".join(map(repr, values))
                raise typer.BadParameter(f"It takes one value, but got {shown}.", ctx, option)
        return super().parse_args(ctx, args)
