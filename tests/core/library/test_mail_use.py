"""Mail as people keep it: with spam, a trash, an archive and messages of their own."""

from base64 import b64encode
from pathlib import Path
from zipfile import ZipFile

from deskmate.errors import DeskmateError
from tests.benchmarks import made_up_mail
from tests.core.library.helpers import add
from tests.core.library.mail_samples import letter, mbox
from tests.core.library.test_mailboxes import A, B, C, indexed, messages, rescan


def labels(models):
    return [line for line in models.talker.requests[0].turns[-1].content.splitlines() if line.startswith("<source")]


def test_spam_and_deleted_messages_are_left_out(space, tmp_path):
    heads = [
        b"X-Gmail-Labels: Spam,Unread",
        b"X-Gmail-Labels: Opened,\n Trash",
        b"X-Gmail-Labels: =?UTF-8?B?" + b64encode("已打开,垃圾邮件".encode()) + b"?=",
        b"X-Mozilla-Status: 0001\nX-Mozilla-Status2: 00200000",
        b"Received: by a\n" * 400 + b"X-Status: AD",
    ]
    dead = (head + b"\n" + letter(f"Dead{number}", "Gone.") for number, head in enumerate(heads))
    kept = b"X-Gmail-Labels: Inbox,Trash day\nX-Status: A\n" + letter("Kept", "Hello.\nX-Status: D")
    add(space, mbox(tmp_path / "All.mbox", *dead, kept))
    assert list(messages(space)) == ["Kept"]


def test_a_trash_is_read_only_if_it_is_named(space, tmp_path):
    inbox, junk = mbox(tmp_path / "Mail/Inbox", A, B), mbox(tmp_path / "Mail/Junk", C)
    (inbox.parent / "Trash.txt").write_text("Bins go out on Monday.")
    statuses = {name: one.status for name, one in add(space, inbox.parent).items()}
    assert statuses == {"Inbox": "added", "Junk": "skipped", "Trash.txt": "added"}
    mbox(inbox, A), mbox(inbox.parent / "Trash", B), mbox(inbox.parent / "Trash.sbd/Old", B)
    rescan(space)
    assert list(messages(space)) == ["Roof"]
    add(space, junk)
    rescan(space)
    assert sorted(messages(space)) == ["Pond", "Roof"]


def test_a_signature_and_a_quote_are_still_found_when_their_first_message_moves_or_goes(app, space, tmp_path):
    signature = "\n\n-- \nAnn, thatcher"
    one = letter("One", f"Yes.{signature}\n\nOn 4 May 2025, Sam wrote:\n> Any mortar?")
    two, three = letter("Two", f"Soon.{signature}"), letter("Three", "Unsigned.", day=(2025, 4, 1))
    add(space, (inbox := mbox(tmp_path / "Mail/Inbox", one, two, three)).parent)
    mbox(inbox, two, three), mbox(inbox.with_name("Archive"), one)
    rescan(space), rescan(space)
    assert (len(indexed(space, "thatcher")), indexed(space, "mortar")) == (1, ["One"])
    space.library.remove(messages(space)[indexed(space, "thatcher")[0]].source)
    rescan(space)
    assert (len(indexed(space, "thatcher")), app.check()) == (1, [])


def test_a_signature_stays_when_its_first_message_is_deleted_in_the_mail_program(space, tmp_path):
    one, two = (letter(name, f"{name}.\n\n-- \nAnn, thatcher") for name in ("One", "Two"))
    add(space, inbox := mbox(tmp_path / "Inbox", one, two))
    mbox(inbox, two)
    rescan(space)
    assert indexed(space, "thatcher") == ["Two"]


def test_the_model_is_told_which_messages_are_the_users(space, models, tmp_path):
    add(space, made_up_mail.write(tmp_path / "a.mbox", made_up_mail.planted()))
    space.ask("What did I offer Gareth for the old bike?")
    assert "Sam Reed" in labels(models)[0] and "written by me" in labels(models)[0]
    models.talker.requests.clear()
    space.ask("What did Gareth write first?")
    assert "Gareth" in labels(models)[0] and "by me" not in labels(models)[0]


def test_nobody_is_taken_for_the_user_in_doubt(space, models, tmp_path):
    both = "Sam Reed <sam@example.org>, kim@example.org"
    told = (letter(name, "Hello.", f"{name} <{name}@example.org>", to=both) for name in ("Al", "Bo", "Cy", "Di"))
    add(space, mbox(tmp_path / "a.mbox", *told, letter("Bike", "I offer 205.", "Sam Reed <sam@example.org>")))
    space.ask("What did Sam offer?")
    assert "Sam Reed" in labels(models)[0] and "by me" not in labels(models)[0]


def test_what_one_person_said_is_not_followed_by_anothers_reply(space, models, tmp_path):
    first = letter("a", "I suggest the restaurant Olivia.", "Tomas Berg <t@example.org>", subject="Dinner")
    reply = letter("b", "Saffron is quieter.", day=(2025, 3, 5), subject="Re: Dinner", after=["a"])
    add(space, mbox(tmp_path / "a.mbox", first, reply))
    space.ask("Which restaurant did Tomas suggest?")
    assert ["Tomas" in one for one in labels(models)] == [True]


def test_extraction_and_workflows_read_a_mailboxs_messages(space, tmp_path):
    bad = letter("Bill", "Hi", files={"b.pdf": "x"})
    box, other = mbox(tmp_path / "Inbox", A, bad), mbox(tmp_path / "Other", B)
    add(space, box)
    roof, bill = (Path(messages(space)[name].source) for name in ("Roof", "Bill"))
    read = dict(space.extractor.read_files([box, other]))
    assert set(read) == {roof, bill, other}
    assert "The slates came." in read[roof] and dict(space.extractor.read_files([roof])) == {roof: read[roof]}
    assert isinstance(read[bill], DeskmateError) and "b.pdf" in str(read[bill])
    assert "mailbox" in str(read[other])
    assert list(space.workflows.run("translate", [roof], {"language": "French"}))[-1].rows[0].source == str(roof)
    space.privacy.mark(box)
    assert space.privacy.held(space.chat_models.guard.sources_of(roof))


def test_a_removed_message_goes_with_its_copies_also_from_a_backup_made_before_it_moved(app, space, tmp_path):
    add(space, (inbox := mbox(tmp_path / "Mail/Inbox", A, C)).parent)
    backup = app.backups.make()
    mbox(inbox, A), mbox(inbox.with_name("Archive"), C), mbox(inbox.with_name("All"), C)
    rescan(space)
    space.library.remove(messages(space)["Pond"].source)
    with ZipFile(backup.path) as saved:
        kept = b"".join(map(saved.read, saved.namelist()))
    assert (list(messages(space)), b"Newts" in kept, b"slates" in kept) == (["Roof"], False, True)
