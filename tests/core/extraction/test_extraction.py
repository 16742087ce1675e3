import json
import random
import re
from contextlib import suppress
from datetime import date, datetime, timedelta
from enum import Enum
from threading import Event
from typing import Literal

import pytest
from jsonschema import Draft202012Validator, validate
from pydantic import BaseModel, Field

from deskmate.errors import DeskmateError
from deskmate.extraction import extract, load_schema
from deskmate.extraction.dates import calendar, dates
from deskmate_models import Cut, Stopped
from tests.scripted import ScriptedChat

TODAY = date(2025, 6, 11)  # a Wednesday


def saying(*answers):
    """A model that gives these values in turn, and then the last again. One may be a function of the request."""
    model = ScriptedChat()

    def write(request):
        answer = answers[min(len(model.requests), len(answers)) - 1]
        return json.dumps(answer(request) if callable(answer) else answer, ensure_ascii=False)

    model.lanes["extract"] = write
    return model


def fields(required=True, **properties):
    return {"type": "object", "properties": properties, "required": list(properties) * required}


class Size(Enum):
    SMALL = "small"
    LARGE = "large"


class Line(BaseModel):
    item: str
    count: int = Field(ge=1)


class Card(BaseModel):
    kind: Literal["card"]
    last_digits: str = Field(pattern=r"^\d{4}$")


class Cash(BaseModel):
    kind: Literal["cash"]


class Order(BaseModel):
    code: str = Field(pattern=r"^A-\d+$")
    placed: date
    size: Size
    lines: list[Line]
    total: float
    note: str | None = None
    payment: Cash | Card


STRING, DAY = {"type": "string"}, {"type": "string", "format": "date"}
ORDER = {
    "code": "A-17",
    "placed": "2025-03-03",
    "size": "large",
    "lines": [{"item": "salad", "count": 1}],
    "total": 9.5,
}


def test_a_pydantic_model_is_filled_by_one_call():
    said = ORDER | {"note": None, "payment": {"kind": "card", "last_digits": "4417"}}
    model = saying(said)

    assert extract(model, "Order A-17 of 3 March 2025.", load_schema(Order.model_json_schema())) == said

    (request,) = model.requests
    validate(said | {"total": None, "lines": [{"item": None, "count": None}]}, request.schema)
    assert not Draft202012Validator(request.schema).is_valid(said | {"size": "vast"})
    assert "$ref" not in request.turns[-1].content


def test_the_prompt_is_the_same_up_to_the_text():
    model = saying({"day": None})
    for text in ("First, tomorrow.", "Second."):
        extract(model, text, fields(False, day=DAY))
    first, second = (model.render(request).text for request in model.requests)
    assert first.partition("First")[0] == second.partition("Second")[0]
    assert f"tomorrow = {date.today() + timedelta(1)}" in first


def test_what_is_not_stated_is_null_if_it_may_be_and_else_absent():
    maybe = {"type": ["string", "null"]}
    schema = fields(
        False, city=maybe, mail=maybe | {"format": "email"}, age={"type": "integer"}, job=STRING, name=maybe
    )
    schema["properties"] |= {"home": fields(street=STRING), "size": {"enum": ["S", "L"]}}
    said = {"city": None, "mail": "a@b.example", "age": None, "job": " ", "name": "陳美玲", "home": {"street": None}}
    model = saying(said | {"size": None})

    assert extract(model, "我是陳美玲。", schema) == {"city": None, "mail": None, "name": "陳美玲"}
    validate(said | {"size": None}, model.requests[0].schema)


@pytest.mark.parametrize(
    ("schema", "said", "names"),
    [
        (fields(due=DAY, who=STRING, n={"type": "number"}), {"due": None, "who": "Bo", "n": None}, "due, n"),
        (fields(mail={"type": "string", "format": "email"}), {"mail": "bo@made-up.example"}, "mail"),
        (
            fields(rows={"type": "array", "items": fields(who=STRING, n=STRING)}),
            {"rows": [{"who": "Bo", "n": "1"}, {"who": None, "n": "2"}]},
            "rows.1.who",
        ),
        (fields(rows={"type": "array", "items": STRING, "minItems": 1}), {"rows": []}, "rows"),
        (fields(a=fields(b=STRING), c={"$ref": "#/properties/a/properties/b"}), {"a": {"b": "Bo"}, "c": None}, "c"),
        ({"allOf": [fields(a=STRING), fields(b=STRING)]}, {"a": "Bo", "b": None}, "b"),
        ({"type": "integer"}, {"value": None}, "the value"),
        (
            Order.model_json_schema(),
            ORDER | {"note": None, "payment": {"kind": "card", "last_digits": None}},
            "payment.last_digits",
        ),
    ],
    ids=range(8),
)
def test_a_required_field_that_is_not_stated_is_named_and_not_asked_for_again(schema, said, names):
    model = saying(said)
    with pytest.raises(DeskmateError, match=f"Missing from the text.*: {names}.$"):
        extract(model, "Bo came on 3 March 2025.", load_schema(schema))
    (request,) = model.requests
    validate(said, request.schema)


def test_an_item_of_nulls_is_no_item():
    schema = {"type": "array", "items": fields(who=STRING)}
    assert extract(saying([{"who": None}]), "Nobody came.", schema) == []


@pytest.mark.parametrize(
    ("text", "days", "stands"),
    [("Pay soon.", 9, False), ("Pay this week.", 0, False), ("Pay today.", 0, True), ("Pay in two weeks.", 14, True)],
)
def test_a_date_must_come_from_the_text(text, days, stands):
    day = str(date.today() + timedelta(days))
    assert extract(saying(day), text, load_schema("date")) == (day if stands else None)
    assert extract(saying("2024-01-15"), "Le 15 janvier", load_schema("date")) == "2024-01-15"


def test_a_weekday_may_be_the_coming_one_or_the_last():
    assert calendar("See you on Friday.", TODAY) == ["last Friday was 2025-06-06; the coming Friday will be 2025-06-13"]


def test_a_date_is_checked_in_a_plain_string_too():
    assert extract(saying({"due": str(date.today())}), "Soon.", fields(False, due=STRING)) == {}


def test_an_address_that_the_text_has_stands():
    said = {"mail": "bo@a.example", "site": "https://a.example/bo"}
    schema = fields(mail={"format": "email"}, site={"format": "uri"})
    assert extract(saying(said), "Bo@A.example, see a.example/bo", schema) == said


@pytest.mark.parametrize("said", ["2025-03-04", "2025-04-03"])
def test_an_ambiguous_date_is_refused_until_the_schema_or_the_text_settles_it(said):
    model = saying({"day": said})
    with pytest.raises(DeskmateError, match="day: 03/04/2025 may have the day or the month first"):
        extract(model, "On 03/04/2025", fields(day=DAY))
    assert extract(model, "On 03/04/2025", fields(day=DAY | {"description": "MM/DD"})) == {"day": "2025-03-04"}
    assert extract(model, "£5 on 03/04/2025", fields(day=DAY)) == {"day": "2025-04-03"}


@pytest.mark.parametrize("zone", ["", "Z"])
def test_a_date_and_time_without_a_zone_gets_the_local_one(zone):
    assert extract(saying(f"14:30:00{zone}"), "At 14:30", {"format": "time", "type": "string"}) == "14:30:00"
    assert extract(saying("14:30:00Z"), "At 14:30 UTC", {"format": "time", "type": "string"}) == "14:30:00Z"
    model = saying({"at": f"2025-03-08T14:30:00{zone}"})
    data = extract(model, "2025-03-08 14:30", fields(at={"format": "date-time"}))
    assert datetime.fromisoformat(data["at"]) == datetime(2025, 3, 8, 14, 30).astimezone()
    validate({"at": "2025-03-08T14:30:00"}, model.requests[0].schema)


@pytest.mark.parametrize(
    ("name", "said", "may_be_null"),
    [("list", ["milk", "eggs"], False), ("date", "2025-05-05", True), ("choice:work, shopping", "shopping", False)],
)
def test_ready_made_schemas(name, said, may_be_null):
    model = saying(lambda request: dict.fromkeys(request.schema["properties"], said))
    assert extract(model, "Buy milk and eggs on 5 May 2025.", load_schema(name)) == said
    asked = model.requests[0].schema
    assert Draft202012Validator(asked).is_valid(dict.fromkeys(asked["properties"])) == may_be_null


def test_field_names_may_be_left_open():
    schema = {"type": "object", "additionalProperties": {"type": "integer"}}
    assert extract(saying({"Ann": 3}), "Ann has 3.", schema) == {"Ann": 3}


def test_repair_is_bounded_and_names_the_fault():
    schema = fields(n={"type": "number", "minimum": 0})
    model = saying({"other": 1}, {"n": -1}, {"n": 1})
    assert extract(model, "x", schema) == {"n": 1}
    assert "n: -1 is less than the minimum" in model.requests[-1].turns[-1].content

    with pytest.raises(DeskmateError, match=r"3 tries.*less than the minimum"):
        extract(model := saying({"n": -1}), "x", schema)
    assert len(model.requests) == 3


@pytest.mark.parametrize("reply", ["1e999", '"\\ud800"'])
def test_what_could_not_be_written_to_a_file_is_no_answer(reply):
    model = ScriptedChat()
    model.lanes["extract"] = reply
    with pytest.raises(DeskmateError, match="no valid data"):
        extract(model, "x", {"type": ["number", "string"]})


def test_a_cut_reply_is_named_even_if_it_parses():
    model = ScriptedChat()
    model.lanes["extract"] = ["12", Cut()]
    with pytest.raises(DeskmateError, match="cut off at the limit"):
        extract(model, "1234", {"type": "integer"})
    assert len(model.requests) == 1


def test_a_schema_may_hold_itself():
    schema, model = (
        load_schema(fields(False, name=STRING, next={"$ref": "#"})),
        saying(said := {"name": "a", "next": {"name": None, "next": None}}),
    )
    assert extract(model, "a", schema) == {"name": "a", "next": {}}
    validate(said, model.requests[0].schema)


@pytest.mark.parametrize("context", [4096, 65536])
def test_long_text_gives_single_fields_from_its_relevant_lines_and_lists_from_all_of_it(context):
    filler = "Nothing of any note happened on that morning. " * 400
    text = f"Guest Ann came. {filler}The chairman is Bo. {filler}Guest Cy came. {filler}Guest Di came. Guest Ann left."

    def answer(request):
        seen = request.turns[-1].content
        if "guests" in request.schema["properties"]:
            assert len(seen.split()) < 1100
            return {"guests": re.findall(r"Guest (\w+)", seen)}
        assert len(seen.split()) < 6100
        return {"chairman": re.search(r"chairman is (\w+)", seen)[1]}

    model = saying(answer)
    model.context_size = context
    schema = fields(chairman={"$ref": "#/$defs/Name"}, guests={"items": {"$ref": "#/$defs/Name"}, "minItems": 3})
    data = extract(model, text, schema | {"$defs": {"Name": STRING}})
    assert data == {"chairman": "Bo", "guests": ["Ann", "Cy", "Di"]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("x" * 1_000_001, "1,000,000 characters"),
        ("One more word here. " * 30_000, "too long to list"),
    ],
    ids=["empty", "huge", "long list"],
)
def test_text_past_a_limit_is_refused_without_a_question(text, cause):
    model = ScriptedChat()
    with pytest.raises(DeskmateError, match=cause):
        extract(model, text, load_schema("list"))
    assert not model.requests


def test_braces_in_the_text_stay_text_and_stop_is_heeded():
    model, stop = saying({"a": "{text} {{x}}"}), Event()
    assert extract(model, "Say {text} {{x}}", fields(a={"type": "string"})) == {"a": "{text} {{x}}"}
    stop.set()
    with pytest.raises(Stopped):
        extract(model, "Say {text} {{x}}", fields(a={"type": "string"}), stop)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"type": "object",\n}', "line [12], column"),
        ("[]", "must be a JSON Schema"),
        ('{"name": "string"}', "does not say what to extract"),
        ('{"properties": {"age": {"type": "int"}}}', r"properties\.age\.type"),
        ('{"properties": {"code": {"pattern": "("}}}', r"properties\.code\.pattern"),
        ('{"properties": {"a": {"$ref": "other.json"}}}', r"properties\.a: .*nothing is fetched"),
        ('{"properties": {"a": {"$ref": "#/$defs/Gone"}}}', r"properties\.a: \$ref"),
        ('{"anyOf": [{"$ref": "#"}]}', "leads back to itself"),
        ('{"properties": {"n": {"minimum": 5, "maximum": 1}}}', r"properties\.n: minimum is above"),
        ('{"properties": {"n": {"enum": []}}}', "enum is empty"),
        ('{"properties": {}, "required": ["n"], "additionalProperties": false}', "n is required"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=lambda part: part[:30],
)
def test_a_faulty_schema_is_refused_by_file_and_field(tmp_path, content, cause):
    (file := tmp_path / "bad.json").write_text(content)
    with pytest.raises(DeskmateError, match=f"bad.json.*{cause}"):
        load_schema(file)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_schema_as_notepad_saves_it(tmp_path, encoding):
    (file := tmp_path / "s.json").write_text('{"enum": ["好", "坏"]}', encoding)
    assert load_schema(str(file)) == {"enum": ["好", "坏"]}


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Sunday 19 July 2026, then Aug 2nd", ["2026-07-19", "2026-08-02"]),
        ("03/04/2025 and 28/04/25", ["2025-04-03", "2025-04-28"]),
        ("03/04/2025 and 04/28/2025", ["2025-03-04", "2025-04-28"]),
        ("1.2.2024 or 05-Mar-2024", ["2024-02-01", "2024-03-05"]),
        ("2025年4月18日，下週三", ["2025-04-18", "2025-06-18"]),
        ("tomorrow or by Friday", ["2025-06-12", "2025-06-13"]),
        ("31/02/2025, in March", []),
    ],
)
def test_dates(text, wanted):
    assert [str(day) for day in dates(text, TODAY).values()] == wanted


def test_any_text_and_any_answer_give_valid_data_or_a_message():
    chance = random.Random(7)
    words = (
        '3 1,5 0.5 1.2.3 03/04/25 31/2/2025 May 5 pm 24:00 三 万 十 点 分 年 月 日 两 ² ٣ ß İ " \\ \n - $ a@b.cd one k'
    )
    kinds = [{"type": kind} for kind in ("string", "number", "integer", "boolean", "array", "null")]
    kinds += [{"type": "string", "format": name} for name in ("date", "time", "date-time", "email")]
    kinds += [{"type": "string", "pattern": r"\d"}, {"enum": [1, "a", None]}, {"prefixItems": kinds[:2]}, True]
    kinds += [{"anyOf": [fields(a=STRING), fields(b=DAY), STRING, DAY]}, fields(False, a=DAY), {"items": False}]
    values = [None, "", "3", 3, 1.5, True, [], [None], ["a", 1], {}, {"a": None}, {"b": "2025-04-03"}, "2025-03-04"]
    values += ["0001-01-01T00:00:00", "9999-12-31T23:59:59", "2025-02-31", "12:00:00", "a@b.cd"]
    valid = 0
    for _ in range(400):
        text = "x " + chance.choice(["", " "]).join(chance.choices(words.split(" "), k=12))
        schema = load_schema(fields(chance.random() < 0.5, a=chance.choice(kinds)))
        with suppress(DeskmateError):
            validate(extract(saying(lambda request: {"a": chance.choice(values)}), text, schema), schema)
            valid += 1
    assert valid > 100


def test_a_required_label_that_the_text_does_not_give_is_missing():
    schema = load_schema(fields(currency={"enum": ["USD", "EUR"]}))
    model = saying(lambda request: {"currency": None})
    with pytest.raises(DeskmateError, match=r"Missing from the text.*currency"):
        extract(model, "Total 12.50", schema)
    validate({"currency": None}, model.requests[0].schema)
