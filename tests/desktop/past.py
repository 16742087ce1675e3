"""A data folder that has been used: documents, facts, a project, and a chat with versions and citations."""

from tests.desktop.driving import learn
from tests.helpers import say, write_pdf

CHAT = "The flat"
REPLY = """The monthly rent is 950 euros. Bicycles belong in the cellar.

| Month | Rent |
|---|---|
| May | 950 |

A year costs $12 \\times 950 = 11400$."""


def live(app, models, folder):
    space = app.space()
    clauses = "\n".join(f"Clause {number} says nothing new." for number in range(30))
    pages = ["Bicycles belong in the cellar.", f"{clauses}\nThe monthly rent is 950 euros."]
    lease = write_pdf(folder / "lease.pdf", pages)
    (ledger := folder / "ledger.csv").write_text("Day,Item,Amount\n" + "".join(f"{n},Tea,{n}.50\n" for n in range(60)))
    call = models.ear.say(folder / "call.wav", {1: "The plumber comes on Friday.", 20: "He needs the key."})
    assert not [added.error for added in space.library.add([lease, ledger, call]) if added.error]
    learn(app, space, "My sister Maya lives in Lyon.", "Maya works at Acme.", "I like tea.", conversation="Family")
    project = space.projects.create("Moving")
    space.projects.move(space.conversations.get("Family"), project.id)
    space.chats.sources.add(project, str(lease))
    say(space, "Hello.", CHAT)
    for source in lease, call:
        space.chats.sources.add(space.conversations.get(CHAT), str(source))
    models.talker.reply = REPLY
    reply = say(space, "What is the monthly rent, and where do bicycles belong?", CHAT).message
    for _ in range(2):
        list(space.chats.regenerate(reply))
    app.upkeep.finish()
