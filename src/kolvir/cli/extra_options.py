"""Options that are added to a command's function from outside it."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from kolvir.reading.text import stated_encoding

SettingsFile = Annotated[
    Path | None, Parameter(help="The campaign's settings, as YAML or JSON.", metavar="FILE")
]
AsJson = Annotated[
    bool, Parameter(help="Answer with one JSON object, for scripts.", show_default=False)
]
Encoding = Annotated[
    str | None,
    Parameter(help="How a file that is not UTF-8 stores its letters: koi8-r, say.", metavar="NAME"),
]


def set_signature(command: Callable[..., object], signature: inspect.Signature) -> None:
    """Gives a function the parameters from which its options are made."""
    command.__dict__["__signature__"] = signature
    command.__annotations__ = {name: p.annotation for name, p in signature.parameters.items()}


def keyword_option(name: str, annotation: object, default: object) -> inspect.Parameter:
    keyword = inspect.Parameter.KEYWORD_ONLY
    return inspect.Parameter(name, keyword, default=default, annotation=annotation)


def with_encoding(command: Callable[..., Any]) -> Callable[..., Any]:
    """The command with `--encoding`, which holds for every file that it reads."""
    own = inspect.signature(command).parameters
    if "encoding" in own:
        return command

    def encoded(*args: object, encoding: str | None = None, **kwargs: object) -> object:
        with stated_encoding(encoding):
            return command(*args, **kwargs)

    encoded.__doc__ = command.__doc__
    set_signature(
        encoded, inspect.Signature([*own.values(), keyword_option("encoding", Encoding, None)])
    )
    return encoded
