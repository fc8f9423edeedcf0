"""Tells a player who tries to go on how the game ended."""

from functools import cache

from chess_rules.messages.templates import Message, say
from chess_rules.values import Result, Termination


def called_off() -> Message:
    return say("The game was called off.")


@cache
def already_over(result: Result, termination: Termination) -> Message:
    return {
        Termination.CHECKMATE: say(
            "The game is already over: {result} by checkmate.", result=result
        ),
        Termination.STALEMATE: say(
            "The game is already over: {result} by stalemate.", result=result
        ),
        Termination.INSUFFICIENT_MATERIAL: say(
            "The game is already over: {result} by insufficient material.", result=result
        ),
        Termination.DEAD_POSITION: say(
            "The game is already over: {result} by dead position.", result=result
        ),
        Termination.FIVEFOLD_REPETITION: say(
            "The game is already over: {result} by fivefold repetition.", result=result
        ),
        Termination.SEVENTY_FIVE_MOVES: say(
            "The game is already over: {result} by seventy five moves.", result=result
        ),
        Termination.THREEFOLD_REPETITION: say(
            "The game is already over: {result} by threefold repetition.", result=result
        ),
        Termination.FIFTY_MOVES: say(
            "The game is already over: {result} by fifty moves.", result=result
        ),
        Termination.RESIGNATION: say(
            "The game is already over: {result} by resignation.", result=result
        ),
        Termination.TIMEOUT: say("The game is already over: {result} by timeout.", result=result),
        Termination.AGREEMENT: say(
            "The game is already over: {result} by agreement.", result=result
        ),
        Termination.ADJUDICATION: say(
            "The game is already over: {result} by adjudication.", result=result
        ),
    }[termination]
