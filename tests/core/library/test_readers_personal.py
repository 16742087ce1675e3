"""Quotes and signatures in e-mail, Outlook's messages, calendars and contacts."""

import re
import time
from datetime import date

import compressed_rtf
import pytest

from deskmate.errors import DeskmateError
from deskmate.library.readers import formats, quoting
from deskmate.library.readers.file import File, Gap
from tests.core.library.mail_samples import CALENDAR, CONTACTS, OUTLOOK, compound, letter, properties
from tests.core.samples import zipped


def texts(data, ending):
    found = formats.read(File(data.encode() if isinstance(data, str) else data, ending))
    return [str(part) if isinstance(part, Gap) else part.text for part in found]


@pytest.fixture
def zone(monkeypatch):
    if not hasattr(time, "tzset"):
        pytest.skip("This system cannot change its time zone.")

    def use(name):
        monkeypatch.setenv("TZ", name)
        time.tzset()

    yield use
    monkeypatch.undo()
    time.tzset()


@pytest.mark.parametrize(
    "quote",
    [
        "On Tue, 4 Mar 2025 at 09:00, Ann <a@b.c> wrote:\n> Is it\n> free?",
        "On Tue, 4 Mar 2025 at 09:00, Ann <\na@b.c> wrote:\n\n> Is it free?\n>\n> -- \n> Ann",
        "Am 04.03.2025 schrieb Ann <a@b.c>:\n> Is it free?",
        "-----Original Message-----\nFrom: Ann\nSent: 4 March 2025\nTo: Sam\nSubject: Hall\n\nIs it free?",
        "________________________________\n\nFrom: Ann\n\nSent: 4 March 2025\n\nSubject: Hall\n\nIs it free?",
        "在 2025-03-04 09:00:00，王明 <w@b.c> 写道：\n>Is it free?",
        "王明 <w@b.c> 於 2025年3月4日 週二 上午9:00寫道：\n\nIs it free?",
        "---------- 原始邮件 ----------\n发件人: 王明\n发送时间: 2025年3月4日\n主题: 场地\n\nIs it free?",
        "寄件者: 王明\n寄件日期: 2025年3月4日\n收件者: Sam\n主旨: 場地\n\nIs it free?",
        "> Is it free?",
    ],
)
def test_a_quote_is_told_from_the_reply_and_known_as_its_original(quote):
    own, quoted = quoting.split(f"Yes.\n\nKind regards,\nSam\n\n{quote}\n")
    assert (own.text, own.signature) == ("Yes.", "Kind regards,\nSam")
    assert quoting.key_of(quoted.text) == quoting.key_of("Is it free?")


@pytest.mark.parametrize(
    "text", ["> Tuesday?\nNo.\n> Friday?\nYes.", "Your ticket\nFrom: Leeds\nTo: York\nDate: 4 May\nSeat 12"]
)
def test_answers_between_quotes_and_tickets_stay_whole(text):
    assert quoting.split(text) == [("", text, "")]


def test_an_answer_below_a_quote_in_html_is_the_senders_own():
    body = "<blockquote type=cite><p>A<p>B<p>C<p>D<blockquote type=cite>Old</blockquote></blockquote><p>Mine"
    assert texts(f"To: a\nContent-Type: text/html\n\n{body}", "eml") == ["To: a\n\nMine", "A\n\nB\n\nC\n\nD", "Old"]


def test_endless_quoting_loses_no_words():
    assert "deep" in quoting.split(">" * 5000 + " deep")[-1].text


def test_an_outlook_message_is_read_with_its_people_and_attachments():
    assert texts(OUTLOOK, "msg") == [
        "From: Ann Lee <ann@example.org>\nCc: 王明 <w@example.cn>\nDate: Tue, 04 Mar 2025 09:00:00 +0000\n"
        "Subject: Lease\nAttachments: terms.txt\n\n租金不变。",
        "Subject: Older\n\nKeys.",
        "No pets.",
    ]


def test_an_outlook_message_may_have_only_rich_text():
    body = {"__substg1.0_10090102": compressed_rtf.compress(rb"{\rtf1\ansi Rent is due.\par}")}
    assert texts(compound(properties(32, {0x0037: "Rent"}) | body), "msg") == ["Subject: Rent\n\nRent is due."]
    with pytest.raises(DeskmateError, match="not an Outlook message"):
        texts(compound({"WordDocument": b"x"}), "msg")


def test_a_mailbox_in_an_archive_is_named_with_what_to_do():
    (gap,) = texts(zipped({"Takeout/All.mbox": b"From - \n" + letter("a", "Hi")}), "zip")
    assert gap.startswith("Takeout/All.mbox: It is a mailbox. Unpack")


def test_repeats_keep_their_hour_across_summer_time_and_heed_exceptions(zone):
    zone("Europe/London")
    assert texts(CALENDAR, "ics") == [
        "Event: Choir\nWhen: Tuesday 18 March 2025, 19:00 to 20:30 (Europe/London)\n"
        "Repeats: every week on Tuesday, until Tuesday 15 April 2025\nDates:\n"
        "Tuesday 18 March 2025, 19:00 (Europe/London)\nTuesday 1 April 2025, 19:00 (Europe/London)\n"
        "Tuesday 15 April 2025, 19:00 (Europe/London)\nCancelled on Tuesday 25 March 2025\n"
        "Where: Corn Hall, Leeds\nOrganiser: Ann Lee <ann@example.org>\nBring the music.",
        "Event: Choir\nWhen: Wednesday 9 April 2025, 20:00 (Europe/London)\n"
        "In place of the one on Tuesday 8 April 2025, 19:00 (UTC+0100)",
        "Event: 春节\nWhen: Tuesday 28 January 2025 to Thursday 30 January 2025, all day",
    ]
    zone("Asia/Shanghai")
    choir = texts(CALENDAR.replace("Europe/London", "GMT Standard Time"), "ics")[0]  # as Outlook names it
    assert "here is Wednesday 19 March 2025, 03:00 (" in choir
    assert "here is Wednesday 2 April 2025, 02:00 (" in choir


def test_an_endless_repeat_is_written_out_around_today_and_a_bad_date_costs_only_itself():
    events = ["SUMMARY:Pills\nDTSTART:20000101T080000\nRRULE:FREQ=DAILY", "SUMMARY:Odd\nDTSTART:soon"]
    calendar = "".join(f"BEGIN:VEVENT\n{event}\nEND:VEVENT\n" for event in events)
    pills, gap, odd = texts(f"BEGIN:VCALENDAR\n{calendar}END:VCALENDAR\n", "ics")
    assert f"{date.today().day} {date.today():%B %Y}, 08:00" in pills
    assert "Among its dates:" in pills
    assert len(pills.splitlines()) == 184
    assert (gap, odd) == ("Odd: Its dates cannot be read.", "Event: Odd")


@pytest.mark.parametrize("offset", ["+0300", "-0500"])
def test_a_calendars_own_zone_holds_and_a_cut_entry_costs_only_itself(offset):
    own = f"TZID:Own\nBEGIN:STANDARD\nDTSTART:16010101T000000\nTZOFFSETFROM:{offset}\nTZOFFSETTO:{offset}\nEND:STANDARD"
    calendar = "BEGIN:VCALENDAR\nBEGIN:VEVENT\nSUMM\nBEGIN:VEVENT\nDTSTART;TZID=Own:20250304T090000\nEND:VEVENT\n"
    gap, event = texts(f"{calendar}BEGIN:VTIMEZONE\n{own}\nEND:VTIMEZONE\n", "ics")
    assert gap == "line 2: It is damaged."
    assert f"4 March 2025, 09:00 (UTC{offset})" in event


def test_spaces_at_the_ends_of_lines_change_nothing():
    for sample, ending in ((CALENDAR, "ics"), (CONTACTS, "vcf")):
        assert texts(re.sub(r"\n(?! )", " \n", sample), ending) == texts(sample, ending)


def test_contacts_are_read_in_old_and_new_versions():
    assert texts(CONTACTS, "vcf") == [
        "Contact: Marek Nowak\nTitle: Plumber\nPhone (mobile): 0113 496 0101\n"
        "Address (work): 4 Mill Lane, Unit 2, Leeds, LS1\nRelated (Sister): Ola\nBirthday: 1980-05-08",
        "Contact: 王芳\nPhone (home): 010-5550",
    ]
