"""What a local model is told beside its tools.

A 3B model picks well among tools, but judges badly whether to use one at all: left to itself, it says that it has no
access, or does a sum in its head. So each round it is made to pick one, and one more tool stands for answering.
"""

from dataclasses import replace

from ...interface import Call, Function, Request, Turn

NO_TOOL = Function(
    "chat",
    "Reply without looking anything up. "
    "Use it for greetings, feelings, jokes, writing, ideas, how-to advice and general knowledge.",
    {"type": "object", "properties": {}, "required": []},
)
_ADVICE = (
    "You are a function-calling assistant with access to the user's documents, profile and earlier conversations "
    "through tools. You know nothing about the user until you call a tool, and you cannot do sums or dates without "
    "one. Look up what is unknown first, and never make up a number or a date. Never say that you have no access, and "
    "never ask for details before you have searched. Once the results are enough, answer briefly."
)
_NEXT = "My request was: {asked}\nWhat is still to do?\n{cases}- Nothing, the result states the answer: chat"
_AGAIN = "Call {name} again with corrected arguments, copying the real values from above. If none are there, call chat."
_ANSWER = (
    'The user asked: "{asked}"\nNow answer all of that from the results, addressing the user as "you". '
    "Say so if a part was not found."
)
_ANY_CASE = "- Something is not found or done yet: the tool for it\n"
_REPEATED_LENGTH = 300  # characters of the request


def has_way_out(request: Request) -> bool:
    """Not if one of the user's own tools has its name."""
    return bool(request.functions) and all(function.name != NO_TOOL.name for function in request.functions)


def with_advice(request: Request) -> Request:
    if not has_way_out(request):
        return request
    place = sum(turn.role == "system" for turn in request.turns[:1])
    turns = (*request.turns[:place], Turn("system", _ADVICE), *request.turns[place:])
    return replace(request, turns=turns, functions=(*request.functions, NO_TOOL))


def with_reminder(request: Request) -> Request:
    """After a result, the model would otherwise take its work for done, or answer only the last part."""
    if (last := request.turns[-1]).role != "tool":
        return request
    asked = next((turn.content for turn in reversed(request.turns) if turn.role == "user"), "")
    cases = "".join(f"- {function.follows}: {function.name}\n" for function in request.functions if function.follows)
    words = _ANSWER if not request.may_call else _AGAIN if last.failed else _NEXT
    reminder = words.format(asked=asked[-_REPEATED_LENGTH:], cases=cases + _ANY_CASE, name=last.calls[0].name)
    return replace(request, turns=(*request.turns, Turn("user", reminder)))


def is_way_out(call: Call, request: Request) -> bool:
    """A model that has to pick, and has nothing left to do, may also pick what it has already done."""
    made = (earlier for turn in request.turns for earlier in turn.calls)
    return call.name == NO_TOOL.name or any(replace(earlier, id=call.id) == call for earlier in made)
