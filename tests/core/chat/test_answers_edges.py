"""Answers from documents where something is held back, cut short, too small, or one sheet among other files."""

import json

import pytest
import xlsxwriter

from deskmate.chat.events import Notice
from deskmate.errors import DeskmateError
from deskmate.library.scope import Scope
from deskmate.models.profiles import Profiles
from deskmate.records import Summary
from tests.core.chat.test_answers import TABLE, script
from tests.core.library.helpers import add, write
from tests.helpers import say

LEDGER = "Date,Payee,Amount\n" + "".join(f"2025-01-{day % 28 + 1:02},Corn Hall,{day}.50\n" for day in range(300))
EXPENSES = "Month,Category,Amount\nJan,Travel,1200.50\nJan,Software,300\nFeb,Travel,800\n"
LEASE = "The notice period is 30 days."
CHANGE = "What was the change in rent from 2018 to 2019?"
UNSURE = "Your documents do not clearly say this."


@pytest.fixture
def files(space, tmp_path):
    def added(texts):
        add(space, write(tmp_path / "files", texts))
        return tmp_path / "files"

    return added


def query(models, sql):
    models.talker.lanes["sheet"] = json.dumps({"sql": sql})


def clauses(count):
    return "\n\n".join(f"Clause {number} sets out one more duty of the tenant." for number in range(count))


def test_a_count_that_takes_in_a_marked_file_is_not_sent(space, server, files, monkeypatch):
    monkeypatch.setattr("deskmate.tools.documents.NAMES_LISTED", 1)
    space.privacy.mark(files({"a.txt": "An audit.", "z.txt": "The secret audit."}) / "z.txt")
    server.reply = json.dumps({"tool": "list", "type": "", "words": "audit"})
    receipt = say(space, "How many files do I have?", remote=True).receipt
    assert "in the library: 2" not in json.dumps(server.requests)
    assert "listing" in [block.kind for block in receipt.held_back]


def test_a_marked_sheet_is_listed_as_held_back_and_the_reply_says_that_it_has_no_source(space, server, files):
    space.privacy.mark(files({"ledger.csv": LEDGER}) / "ledger.csv")
    reply = say(space, "What did I pay in all?", remote=True, scope=Scope(("ledger.csv",)))
    assert [block.label for block in reply.receipt.held_back] == ["ledger.csv"]
    assert reply.text.startswith(UNSURE)
    assert not any(word in json.dumps(server.requests) for word in ("Corn Hall", "ledger"))


def test_a_marked_page_in_view_is_not_reported_as_missing(space, server, files):
    space.privacy.mark(files({"lease.txt": LEASE}) / "lease.txt")
    say(space, "How long is the notice period?", "a", documents_only=True)
    with pytest.raises(DeskmateError, match="local-only"):
        say(space, "Is the notice period 30 days?", "a", documents_only=True, remote=True)
    assert not server.requests


def test_a_step_that_is_cut_does_not_cut_the_reply(space, models, files):
    files({"lease.txt": "The rent is 950 a month."})
    models.talker.reply = lambda request: "so " * 300 if request.schema else "It is 975."
    reply = say(space, "What is the rent?", documents_only=True)
    assert (reply.text, reply.receipt.cut) == ("It is 975.", False)


def test_a_step_that_ends_well_does_not_make_a_cut_reply_whole(space, models, files):
    files({"lease.txt": "The rent is 950 a month."})
    script(models, "It is 975 or so", formula={"formula": "rent", "expression": "950"})
    assert say(space, "What is the rent?", documents_only=True, max_tokens=3).receipt.cut


def test_an_answer_from_documents_only_goes_on_under_the_same_request(space, models, files):
    files({"lease.txt": LEASE})
    models.talker.reply = "It is 30 days in all."
    cut = say(space, "How long is the notice period?", documents_only=True, max_tokens=3)
    first = models.talker.requests[0]
    list(space.chats.regenerate(cut.message, go_on=True))
    last = models.talker.requests[-1]
    assert (last.turns, last.temperature, last.prefill) == (first.turns, 0, "It is 30")


def test_a_quick_look_says_what_it_skipped_also_when_cut_and_cites_nothing_for_that(space, models, files):
    files({"lease.txt": clauses(900)})
    models.talker.lanes["notes"] = "Duties."
    reply = say(space, "Summarise @lease")
    assert "left out" in reply.text and reply.citations == ()
    *events, cut = space.chats.send(None, "Summarise @lease", max_tokens=1)
    assert cut.receipt.cut and any(isinstance(one, Notice) and "left out" in one.text for one in events)


def test_a_claims_end_is_counted_in_the_stored_reply(space, models, files):
    files({"lease.txt": LEASE})
    models.talker.reply = "\n\nIt is 30 days."
    reply = say(space, "How long is the notice period?")
    assert reply.citations[0].claim_end == len(reply.text)


@pytest.mark.parametrize(("answer", "found"), [("It gives 404 NOT FOUND.", True), ("NOT FOUND.", False)])
def test_an_answer_may_quote_the_words_of_a_refusal(space, models, files, answer, found):
    files({"api.txt": "A missing page gives 404 NOT FOUND."})
    models.talker.reply = answer
    assert space.ask("What does a missing page give?").found == found


def test_an_empty_remote_answer_is_no_answer(space, server, files):
    files({"lease.txt": LEASE})
    server.reply = ""
    reply = say(space, "How long is the notice period?", documents_only=True, remote=True)
    assert (reply.receipt.found, reply.citations) == (False, ())


def test_a_server_that_always_reasons_has_room_for_a_step(space, server, files):
    files({"costs.md": TABLE})

    def reply(body):
        limit = body.get("max_tokens") or body["max_completion_tokens"]
        server.finish_reason = "stop" if limit > 1000 else "length"
        is_step = "calculator" in body["messages"][-1]["content"]
        return "" if limit <= 1000 else 'So: {"expression": "1,250 - 1,100"}' if is_step else "By 150."

    server.reply = reply
    assert say(space, CHANGE, remote=True, scope=Scope(("costs.md",))).text.endswith("1,250 - 1,100 = 150")


def test_a_server_without_a_schema_may_leave_out_what_is_empty(space, server, files):
    files({"lease.txt": LEASE})
    server.reply = '{"tool": "list"}'
    assert "in the library: 1" in say(space, "How many files do I have?", remote=True).receipt.steps[0].observation


def test_an_unknown_number_is_named_in_full(space, models, files):
    files({"costs.md": TABLE})
    script(models, "It rose.", formula={"formula": "Rent", "expression": "1,234,567 - 1,100"})
    space.ask(CHANGE, Scope(("costs.md",)))
    assert any("sources: 1234567." in one.turns[-1].content for one in models.talker.requests)


@pytest.mark.parametrize("count", [100, 150])
def test_a_file_that_is_wanted_whole_reaches_a_server_with_a_small_context(home, space, server, files, count):
    Profiles(home).change(None, context_size=4096)
    files({"lease.txt": clauses(count)})
    receipt = say(space, "Summarise @lease", remote=True).receipt
    assert f"Clause {count - 1} " in json.dumps(server.requests) and receipt.left_out == ()


def test_a_message_that_nearly_fills_the_context_gets_a_reply(space, models, files):
    files({"lease.txt": LEASE})
    models.talker.context_size = 1024
    models.talker.lanes["notes"] = "It is long."
    text = "How long is the notice period? " + "very " * 910 + "long?"
    assert say(space, text, documents_only=True).text.startswith("All right.")


@pytest.mark.parametrize("text", ["Summarise this", "What is the rent?"])
def test_a_file_without_text_is_not_answered_for(space, models, files, text):
    files({"lease.txt": LEASE})
    space._store.documents.put(space.library.all()[0], "", [])
    assert not space.ask(text, Scope(("lease.txt",))).found
    assert say(space, text, scope=Scope(("lease.txt",))).text.startswith(UNSURE)


def test_every_sheet_of_a_workbook_can_be_asked(space, models, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "year.xlsx") as book:
        for number, name in enumerate(["Spring", "Summer", "Autumn", "Winter"], 1):
            sheet = book.add_worksheet(name)
            for at, row in enumerate([("Payee", "Amount"), ("Corn Hall", 11 * number), ("Mill", 100)]):
                sheet.write_row(at, 0, row)
    add(space, tmp_path / "year.xlsx")
    query(models, "SELECT sum(Amount) FROM Winter")
    for scope in (Scope(("year.xlsx",)), None):
        assert "144" in space.ask("What amount did I pay Corn Hall in winter?", scope).answer


def test_sheets_of_the_same_name_are_told_apart(space, models, files):
    files({"2024/ledger.csv": LEDGER.replace("2025", "2024"), "2025/ledger.csv": LEDGER})
    space.ask("What amount did I pay Corn Hall in 2024 and 2025?")
    asked = next(one for one in models.talker.requests if one.lane == "sheet").turns[-1].content
    tables = [line for line in asked.split("\n") if line.startswith("CREATE TABLE")]
    assert len(set(tables)) == len(tables) == 2


@pytest.mark.parametrize("text", ["How long is the notice period?", "Write a letter to Corn Hall about the notice"])
def test_a_query_is_not_taken_for_the_answer_beside_another_file_or_for_a_task(space, models, files, text):
    files({"lease.txt": LEASE, "bills.csv": "Payee,Amount\nCorn Hall,10\nMill,20\n", "ledger.csv": LEDGER})
    query(models, "SELECT count(*) FROM bills" if "?" in text else "SELECT count(*) FROM ledger")
    receipt = say(space, text, scope=Scope(("lease.txt", "bills.csv") if "?" in text else ("ledger.csv",))).receipt
    assert receipt.steps[-1].outcome == "done" and "has the exact result" not in receipt.prompt


def test_a_follow_up_asks_the_sheet_again(space, models, files):
    files({"ledger.csv": LEDGER})
    query(models, "SELECT sum(Amount) FROM ledger")
    for text in ("What amount did I pay Corn Hall in total?", "And in spring?", "And before that?"):
        assert [step.tool for step in say(space, text, "a", documents_only=True).receipt.steps] == ["sheet"]
    assert "reply NOT FOUND" in models.talker.last_prompt


@pytest.mark.parametrize(
    ("text", "steps"),
    [("And on software?", ["sheet"]), ("And in March?", ["sheet"]), ("And for catering", ["sheet"]), ("Thanks!", [])],
)
def test_a_follow_up_in_the_form_of_a_task_asks_the_sheet_too(space, models, files, text, steps):
    files({"expenses.csv": EXPENSES})
    query(models, "SELECT sum(Amount) FROM expenses WHERE Category = 'Travel'")
    say(space, "How much did we spend on travel in total? @expenses.csv", "a")
    assert [step.tool for step in say(space, text, "a").receipt.steps] == steps


@pytest.mark.parametrize(
    ("text", "stays"),
    [
        ("And how does that compare with April?", True),
        ("What about last month?", True),
        ("How does that compare with heating?", True),
        ("那四月呢？", True),
        ("And how many older adults were online in April?", False),
        ("When is the April survey?", False),
        ("What about the April survey?", False),
    ],
)
def test_a_follow_up_stays_with_its_sheet_though_another_file_has_its_words(space, models, files, text, stays):
    survey = (
        "How does that compare with the April survey? Older adults were online last month, by the heating. 那四月呢"
    )
    files({"ledger.csv": f"{LEDGER}2025-04-02,Heating,9\n", "survey.txt": survey})
    query(models, "SELECT sum(Amount) FROM ledger")
    say(space, "How much did I pay Corn Hall in January? @ledger.csv", "a")
    given = say(space, text, "a").receipt.given
    assert {block.kind for block in given if block.place == "source"} == {"table" if stays else "passage"}


@pytest.mark.parametrize(
    ("where", "outcome"),
    [
        ("Category = 'Travel' AND Category = 'Software'", "failed"),
        ("Month LIKE 'Jan%' AND Amount > 1 AND Month LIKE 'Feb%'", "failed"),
        ("Category = 'Software' AND Month = 'Feb'", "done"),
        ("Category = 'Rent' AND Amount > 1 OR Month = 'May' AND Category = 'Food'", "done"),
    ],
)
def test_a_query_that_no_row_could_meet_is_a_fault_and_not_a_sum_of_nothing(space, models, files, where, outcome):
    files({"expenses.csv": EXPENSES})
    query(models, f"SELECT sum(Amount) FROM expenses WHERE {where}")
    assert say(space, "How much did we spend? @expenses.csv").receipt.steps[0].outcome == outcome


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("How much went on travel, and which month had most?", ["How much went on travel", "which month had most?"]),
        ("What went on travel? Who got it?", ["What went on travel", "Who got it?"]),
        ("差旅一共花了多少？哪个月最多？", ["差旅一共花了多少", "哪个月最多？"]),
        ("How much went on travel and software?", ["How much went on travel and software?"]),
    ],
)
def test_each_question_in_a_message_gets_its_own_query(space, models, files, text, last):
    files({"expenses.csv": EXPENSES})
    query(models, "SELECT sum(Amount) FROM expenses")
    say(space, text, scope=Scope(("expenses.csv",)), documents_only=True)
    asked = [one.turns[-1].content for one in models.talker.requests if one.lane == "sheet"]
    assert [one.rpartition("Question: ")[2] for one in asked] == last


def test_an_answer_of_another_chat_does_not_pass_for_the_result(app, space, models, files):
    files({"expenses.csv": EXPENSES})
    models.talker.reply = "You spent 883.44 on travel."
    say(space, "How much did we spend on travel in total?", "old", alone=True)
    app.upkeep.finish()
    query(models, "SELECT Amount FROM expenses WHERE Category = 'Travel'")
    reply = say(space, "How much did we spend on travel in total? @expenses.csv", "new")
    assert "883.44" in reply.receipt.prompt
    assert reply.message.content.startswith("Result: Sum of Amount in all 2 rows: 2000.50\n")


def test_working_is_shown_to_the_user_and_not_given_back_as_the_models_own_words(space, models, files):
    files({"expenses.csv": EXPENSES})
    query(models, "SELECT sum(Amount) FROM expenses WHERE Category = 'Travel'")
    reply = say(space, "How much did we spend on travel in total? @expenses.csv", "a")
    answer, working = reply.message.content.split("\n\n")
    assert "Rows covered: 2 of 3" in working
    quotes = [one.quote for one in reply.receipt.citations]
    assert len(quotes) == len(set(quotes)) > 1
    assert [one.text for one in say(space, "Thanks!", "a").receipt.given if one.place == "assistant"] == [answer]


def test_reading_ahead_outlasts_an_attached_file(space, models, files):
    folder = files({"lease.txt": LEASE})
    reply = say(space, "How long is the notice period?", scope=Scope(("lease.txt",)))
    space.library.remove(folder / "lease.txt")
    space._ahead.expect(reply.message.conversation_id, Summary(), None)
    assert models.talker.read == []


def test_a_second_look_opens_no_rows_of_a_sheet(space, models, files):
    files({"lease.txt": LEASE, "ledger.csv": LEDGER})
    script(models, "NOT FOUND", tool={"tool": "open", "file": "ledger", "place": ""})
    assert space.ask("How long is the notice period?").steps[0].outcome == "failed"
    assert not any("Corn Hall" in one.turns[-1].content for one in models.talker.requests)


@pytest.mark.parametrize("size", [1, 4, 200])
@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (f'<source name="lease.txt, page 1">{LEASE}</source>', LEASE),
        (f'{LEASE} See <source>a</source> or <<source src="b"> <sou', None),
    ],
)
def test_a_frame_that_the_model_copies_is_not_shown(space, models, files, size, written, shown):
    files({"lease.txt": LEASE})
    models.talker.reply = [written[start : start + size] for start in range(0, len(written), size)]
    assert say(space, "What is the notice period?").text == (shown or written)
