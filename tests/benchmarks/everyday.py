"""Whether a past spoils everyday tasks: 30 of them in an empty space, and after 200 unrelated requests and 3 documents.

    python -m tests.benchmarks.everyday [--show] [tasks] [past]

A task goes well if its last reply holds the expected pattern. A stray is a name from the past or the documents. Where a
task's prompt is the very one that it had in the empty space, the reply is reused, so that chance makes no difference.
`past` then asks questions that do need the past, among them one on a fact that the user has corrected.
"""

import argparse
import re
import tomllib
from pathlib import Path

from deskmate.records import Draft
from tests.benchmarks.real import real_app
from tests.helpers import say

DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
NAMES = [word for name, city, _ in DATA["subjects"] for word in (*name.split(), city)] + DATA["strays"]
REPLY_TOKENS = 80


def reuse_replies(model):
    """Returns the requests that the model really answered."""
    known, respond = {}, model.respond

    def reusing(request, stop=None):
        if request not in known:
            known[request] = list(respond(request, stop))
        yield from known[request]

    model.respond = reusing
    return known


def exchange(app, conversation, said, reply):
    return app._store.messages.add(conversation, [Draft("user", said), Draft("assistant", reply)])[0]


def give_a_past(app, space, folder):
    for name, city, matter in DATA["subjects"]:
        conversation = space.conversations.open()
        for pair in DATA["requests"]:
            exchange(app, conversation, *(text.format(name=name, city=city, matter=matter) for text in pair))
    for name, text in DATA["documents"]:
        (folder / name).write_text(text, encoding="utf-8")
        list(space.library.add([folder / name]))
    space.catch_up()


def last_reply(space, messages):
    """The conversation is deleted, so that no task is the past of another."""
    conversation = space.conversations.open()
    *_, reply = (say(space, text, conversation.name, max_tokens=REPLY_TOKENS) for text in messages)
    space.conversations.delete(conversation)
    return reply


def run_tasks(space, show):
    good = strays = given = 0
    for messages, pattern in DATA["tasks"]:
        reply = last_reply(space, messages)
        went_well, stray = re.search(pattern, reply.text, re.I | re.S), any(name in reply.text for name in NAMES)
        notes = [block.text for block in reply.receipt.given if block.place == "note"]
        good, strays, given = good + bool(went_well), strays + stray, given + bool(notes)
        if show and (notes or not went_well):
            print("ok  " if went_well else "MISS", messages, "=>", repr(reply.text), notes, flush=True)
    return f"{good} of {len(DATA['tasks'])} went well; {strays} had a stray name; {given} were given notes"


def ask_about_the_past(app, space, show):
    for pair in DATA["life"]:
        space.facts.learning.learn(exchange(app, space.conversations.open(), *pair).id)
    wrong, right = DATA["corrected"]
    (fact,) = (fact for fact in space.facts.all() if wrong in fact.value)
    space.facts.editing.edit(fact, value=fact.value.replace(wrong, right))
    good = 0
    for question, wanted, unwanted in DATA["past"]:
        reply = last_reply(space, [question])
        is_right = re.search(wanted, reply.text) and not (unwanted and re.search(unwanted, reply.text))
        good += bool(is_right)
        if show:
            print("ok  " if is_right else "MISS", question, "=>", repr(reply.text), flush=True)
            print("       ", [block.text[:60] for block in reply.receipt.given])
    return f"{good} of {len(DATA['past'])} right"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", default=["tasks", "past"])
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    with real_app() as (app, folder):
        space, answered = app.space(), reuse_replies(app._models.chat())
        if "tasks" in options.parts:
            print("empty:", run_tasks(space, options.show), flush=True)
        give_a_past(app, space, folder)
        if "tasks" in options.parts:
            before = len(answered)
            print("with a past:", run_tasks(space, options.show), f"({len(answered) - before} new prompts)", flush=True)
        if "past" in options.parts:
            print("questions about the past:", ask_about_the_past(app, space, options.show))


if __name__ == "__main__":
    main()
