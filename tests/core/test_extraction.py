import json
import random
import re
from contextlib import suppress
from datetime import date, datetime
from enum import Enum
from threading import Event
from typing import Literal

import pytest
from jsonschema import validate
from pydantic import BaseModel, Field

from deskmate.assistant.extraction import extract, load_schema
from deskmate.assistant.extraction.amounts import numbers
from deskmate.assistant.extraction.moments import dates, times
from deskmate.errors import DeskmateError
from deskmate_models import Stopped
from tests.scripted import ScriptedChat

TODAY = date(2025, 6, 11)  # a Wednesday


class Knowing(ScriptedChat):
    """Continues the JSON as `answer` does, whatever the schema and the text allow. `answer` may be made of the text."""

    def __init__(self, answer):
        super().__init__()
        self.answer = answer
        self.lanes["extract"] = self._write
        self.weights = lambda request, options: [0 if self._rest(request).startswith(o) else -20 for o in options]

    def _rest(self, request):
        text = request.turns[-1].content.partition("Text: ")[2]
        whole = json.dumps(self.answer(text) if callable(self.answer) else self.answer, ensure_ascii=False)
        if whole.startswith(request.prefill):
            return whole[len(request.prefill) :]
        return whole.partition(re.findall(r'"\w+": ?', request.prefill)[-1])[2]

    def _write(self, request):
        if request.schema:
            return json.dumps(self.answer)
        return re.match(r'[ \[]*(?:"[^"]*|[\d.]*)', self._rest(request))[0]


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


def test_a_pydantic_model_is_filled_field_by_field_on_one_prompt():
    text = 'Order A-17 of 3 March 2025, large: two 12" Pizzas and 1 salad, $1,024.50, by card 4417.'
    lines = [{"item": "12” Pizzas", "count": 2}, {"item": "salad", "count": 1}]
    said = {"code": "A-17", "placed": "3 March 2025", "size": "large", "lines": lines, "total": 1024.5, "note": None}
    model = Knowing(said | {"payment": {"kind": "card", "last_digits": "4417"}})

    order = Order.model_validate(extract(model, text, load_schema(Order.model_json_schema())))

    assert (order.code, order.placed, order.size, order.total) == ("A-17", date(2025, 3, 3), Size.LARGE, 1024.5)
    assert order.lines == [Line(item='12" Pizzas', count=2), Line(item="salad", count=1)]
    assert (order.note, order.payment) == (None, Card(kind="card", last_digits="4417"))
    assert len({request.turns for request in model.requests}) == 1


def test_what_the_text_does_not_state_is_null_or_absent_whatever_the_model_says():
    maybe = {"type": ["string", "null"]}
    schema = fields(False, city=maybe, mail=maybe | {"format": "email"}, age={"type": "integer"}, name=maybe)
    model = Knowing({"city": "Paris", "mail": "a@b.example", "age": 40, "name": "陳美玲"})

    assert extract(model, "我是陳美玲。", schema) == {"city": None, "mail": None, "name": "陳美玲"}


def test_a_required_date_is_never_made_up():
    with pytest.raises(DeskmateError, match="due: the text states no date"):
        extract(Knowing({"due": "2025-01-01"}), "Pay soon.", fields(due={"type": "string", "format": "date"}))


def test_a_required_rating_is_judged_within_its_bounds():
    schema = fields(stars={"type": "integer", "minimum": 1, "maximum": 5})
    assert extract(Knowing({"stars": 4}), "Good for 90 days.", schema) == {"stars": 4}


def test_a_span_that_is_too_long_is_chosen_again():
    schema = fields(seat={"type": "string", "maxLength": 3})
    assert extract(Knowing({"seat": "32A by the window"}), "Seat 32A by the window", schema) == {"seat": "32A"}


def test_an_ambiguous_date_is_refused_until_the_schema_settles_it():
    model, field = Knowing({"day": "03/04/2025"}), {"type": "string", "format": "date"}
    with pytest.raises(DeskmateError, match="03/04/2025 may have the day or the month first"):
        extract(model, "On 03/04/2025", fields(day=field))
    assert extract(model, "On 03/04/2025", fields(day=field | {"description": "MM/DD"})) == {"day": "2025-03-04"}


def test_a_date_and_time_gets_the_local_zone():
    data = extract(Knowing({"at": "2025-03-08"}), "At 9am, no: 2025-03-08 14:30", fields(at={"format": "date-time"}))
    assert datetime.fromisoformat(data["at"]) == datetime(2025, 3, 8, 14, 30).astimezone()


@pytest.mark.parametrize(
    ("name", "said", "wanted"),
    [
        ("list", {"items": ["milk", "eggs", "milk"]}, ["milk", "eggs"]),
        ("date", {"date": "5 May 2025"}, "2025-05-05"),
        ("choice:work, shopping", {"category": "shopping"}, "shopping"),
    ],
)
def test_ready_made_schemas(name, said, wanted):
    assert extract(Knowing(said), "Buy milk and eggs on 5 May 2025.", load_schema(name)) == wanted


def test_open_field_names_are_asked_for_whole():
    schema = {"type": "object", "additionalProperties": {"type": "integer"}}
    assert extract(Knowing({"Ann": 3}), "Ann has 3.", schema) == {"Ann": 3}


def test_repair_is_bounded_and_names_the_fault():
    model = Knowing({"a": "x"})
    with pytest.raises(DeskmateError, match=r"3 tries.*enough properties"):
        extract(model, "x", fields(a={"type": "string"}) | {"minProperties": 2})
    assert sum(request.schema is not None for request in model.requests) == 2


def test_a_schema_that_holds_itself_ends():
    model = ScriptedChat()
    model.weights = lambda request, options: list(range(len(options)))  # always for going on
    assert extract(model, "x", load_schema(fields(next={"anyOf": [{"$ref": "#"}, {"type": "null"}]}))) == {"next": None}


def test_long_text_gives_single_fields_from_its_relevant_lines_and_lists_from_all_of_it():
    filler = "Nothing of any note happened on that morning. " * 150
    text = f"Guest Ann came. {filler}The chairman is Bo. {filler}Guest Cy came. {filler}Guest Di came."

    def answer(seen):
        guests = {"guests": re.findall(r"Guest (\w+)", seen)}
        return {"chairman": "Bo"} if "chairman" in seen and "Ann" in seen else guests

    schema = fields(chairman={"type": "string"}, guests={"type": "array", "items": {"type": "string"}, "minItems": 3})
    assert extract(Knowing(answer), text, schema) == {"chairman": "Bo", "guests": ["Ann", "Cy", "Di"]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [(" \n", "empty"), ("x" * 1_000_001, "1,000,000 characters"), ("One more word here. " * 9000, "too long to list")],
    ids=["empty", "huge", "long list"],
)
def test_text_past_a_limit_is_refused_without_a_question(text, cause):
    model = ScriptedChat()
    with pytest.raises(DeskmateError, match=cause):
        extract(model, text, load_schema("list"))
    assert not model.requests


def test_braces_in_the_text_stay_text_and_stop_is_heeded():
    model, stop = Knowing({"a": "{text} {{x}}"}), Event()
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
        ("$1,188.00, 1.249,50 €, 12,50 and 1 200,00", [1188, 1249.5, 12.5, 1200]),
        ("1,234,567 or 1.234.567 or 0.125", [1234567, 1234567, 0.125]),
        ("-5 degrees, -$3.50, pages 3-4", [-5, -3.5, 3, 4]),
        ("70k, 2.5 million, 5kg, twenty-nine, two hundred and six, someone", [70000, 2500000, 5, 29, 206]),
        ("1.2万，三百零五，两千五，十二，一万五，３２", [12000, 305, 2500, 12, 15000, 32]),
        ("9" * 5000, []),
    ],
    ids=range(6),
)
def test_numbers(text, wanted):
    assert numbers(text) == wanted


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


def test_times():
    found = times("6:30 pm, 12 a.m., noon, 20:00, 下午三点半, 5 apples, 25:00")
    assert [clock.strftime("%H:%M") for clock in found.values()] == ["18:30", "00:00", "12:00", "20:00", "15:30"]


def test_a_value_goes_to_the_field_whose_name_stands_beside_it():
    day = {"type": ["string", "null"], "format": "date"}
    model = ScriptedChat()
    model.weights = lambda request, options: [0] * len(options)

    data = extract(model, "Call (415) 555-0198. Due by 2025-08-30.", fields(date=day, due_date=day, phone={}))

    assert data == {"date": None, "due_date": "2025-08-30", "phone": "(415) 555-0198"}


def test_any_text_and_any_answer_give_valid_data_or_a_message():
    chance = random.Random(7)
    words = (
        '3 1,5 0.5 1.2.3 03/04/25 31/2/2025 May 5 pm 24:00 三 万 十 点 分 年 月 日 两 ² ٣ ß İ " \\ \n - $ a@b.cd one k'
    )
    kinds = [{"type": kind} for kind in ("string", "number", "integer", "boolean", "array", "null")]
    kinds += [{"type": "string", "format": name} for name in ("date", "time", "date-time", "email")]
    kinds += [{"type": "string", "pattern": r"\d"}, {"enum": [1, "a", None]}, {"prefixItems": kinds[:2]}, True]
    model, valid = ScriptedChat(), 0
    model.weights = lambda request, options: [-9 * chance.random() for _ in options]
    for _ in range(150):
        text = "x " + chance.choice(["", " "]).join(chance.choices(words.split(" "), k=12))
        schema = load_schema(fields(chance.random() < 0.5, a=chance.choice(kinds), b=chance.choice(kinds)))
        model.lanes["extract"] = chance.choice([" 3", " 1"])
        with suppress(DeskmateError):
            validate(extract(model, text, schema), schema)
            valid += 1
    assert valid > 100


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("126.5万亿元", 1265 * 10**11),
        ("三萬億", 3 * 10**12),
        ("一万二千亿", 12 * 10**11),
        ("一亿二千万", 12 * 10**7),
        ("$2.5 trillion", 25 * 10**11),
    ],
)
def test_the_largest_units_are_not_dropped(text, number):
    assert numbers(text) == [number]
