"""Trump calls at a `Sitting`, by verb, since each book has its own classes for them."""

from kolvir.table.registry import commands_of


def do(game, actor, verb, calls=None, /, by_gm=False, **fields):
    """Any draft is accepted. With no actor it is the GM's own."""
    command = commands_of(game.book)[verb].model_validate(fields)
    if by_gm or not actor:
        return game.gm(command, calls, actor or "")
    return game.act(actor, command, calls)


def call(game, caller, called, words=""):
    by_gm = not game.view().is_played(caller)
    return do(game, caller, "trump-call", by_gm=by_gm, to=called, words=words)


def connect(game, caller, called, words=""):
    call(game, caller, called, words)
    do(game, called, "answer-trump", by_gm=not game.view().is_played(called))


def verbs(game, who):
    return {prompt.verb for prompt in game.seat_object(game.seat(who)).prompts()}
