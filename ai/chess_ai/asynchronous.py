"""Searches for a program that runs on asyncio."""

from collections.abc import Callable, Generator
from typing import Any, TypeVar, overload

from chess_ai.engine.stop import Stop, read_stop

_T = TypeVar("_T")

_POLL_S = 0.01


@overload
async def run_async(
    function: Callable[..., Generator[_T, None, None]], /, *args: Any, **kwargs: Any
) -> list[_T]: ...
@overload
async def run_async(function: Callable[..., _T], /, *args: Any, **kwargs: Any) -> _T: ...
async def run_async(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Calls a function that takes `stop` in the loop's executor. Cancelling stops its search.

    A function that works in steps gives them as a list, so that none runs on the loop.

    >>> import asyncio
    >>> from chess_ai import hint
    >>> from chess_rules import Game
    >>> asyncio.run(run_async(hint, Game(moves="f3 e5 g4"))).move.san
    'Qh4#'
    """
    import asyncio  # which takes longer to import than the whole AI

    # The caller's own `stop` may serve other searches too, and those are not being cancelled.
    given, own = kwargs.pop("stop", None), Stop()
    shared = read_stop(given)

    def work() -> Any:
        result = function(*args, **kwargs, stop=own)
        return list(result) if isinstance(result, Generator) else result

    running = asyncio.ensure_future(asyncio.to_thread(work))
    try:
        while given and not (shared.requested or running.done()):
            await asyncio.wait([running], timeout=_POLL_S)
        if shared.requested:
            own.request()
        return await running
    finally:
        own.request()
        running.cancel()
