"""Each grammar is put to llama.cpp itself, over a vocabulary of single bytes."""

import ctypes
import json
import math

import gguf
import llama_cpp
import pytest

from deskmate_models.local.runtime.schema_grammar import grammar_of

END = 256


@pytest.fixture(scope="module")
def accepts(tmp_path_factory):
    writer = gguf.GGUFWriter(path := tmp_path_factory.mktemp("bytes") / "bytes.gguf", "llama")
    writer.add_tokenizer_model("llama")
    writer.add_token_list([f"<0x{byte:02X}>" for byte in range(END)] + ["</s>"])
    writer.add_token_types([gguf.TokenType.BYTE] * END + [gguf.TokenType.CONTROL])
    writer.add_eos_token_id(END)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.close()
    options = llama_cpp.llama_model_default_params()
    options.vocab_only = True
    model = llama_cpp.llama_model_load_from_file(bytes(path), options)

    def accepts(schema, text):
        rules = grammar_of(schema).encode()
        sampler = llama_cpp.llama_sampler_init_grammar(llama_cpp.llama_model_get_vocab(model), rules, b"root")
        assert sampler, rules
        try:
            for token in [*text.encode(), END]:
                one = llama_cpp.llama_token_data(token, 0, 0)
                array = llama_cpp.llama_token_data_array(ctypes.pointer(one), 1, -1, False)
                llama_cpp.llama_sampler_apply(sampler, ctypes.byref(array))
                if math.isinf(one.logit):
                    return False
                llama_cpp.llama_sampler_accept(sampler, token)
            return True
        finally:
            llama_cpp.llama_sampler_free(sampler)

    yield accepts
    llama_cpp.llama_model_free(model)


def fields(**properties):
    return {"type": "object", "properties": properties, "required": list(properties)}


INTEGER = {"type": "integer"}
ODD_NAMES = ["root", "space", "string", "s0", "姓名", "年龄", 'a"b\\c', "*", "", "a b", "a-b", "line\nbreak"]
CASES = {
    "anything": ({}, [None, 1.5, "a", [[]], {"a": {}}], []),
    "boolean schemas": ({"properties": {"a": True, "b": False, "c": {}}}, [{"a": 1, "c": "x"}], [{"b": 1}]),
    "type list": ({"type": ["string", "null"], "format": "date"}, ["2025-03-04", None], ["4 March", 3]),
    "list or null": ({"type": ["array", "null"], "items": INTEGER}, [[1, 2], [], None], [["a"]]),
    "bare list": ({"type": "array", "items": {}}, [[1, "a", None]], [{}]),
    "enum": ({"enum": ["好", "C:\\x", 'a"b', 1, None]}, ["好", "C:\\x", 'a"b', 1, None], ["坏"]),
    "half a pair": ({"enum": ["\ud800", "a"]}, ["a"], ["b"]),
    "names": (fields(**dict.fromkeys(ODD_NAMES, INTEGER)), [dict.fromkeys(ODD_NAMES, 1)], [{"root": 1}]),
    "required and undescribed": ({"type": "object", "required": ["a"]}, [{"a": 1, "b": 2}], [{}]),
    "open names": ({"type": "object", "additionalProperties": INTEGER}, [{"a": 1, "b": 2}, {}], [{"a": "x"}]),
    "names by pattern": (
        {"type": "object", "patternProperties": {"^a": {}}, "additionalProperties": False},
        [{"a": 1}],
        [1],
    ),
    "no names": ({"type": "object", "additionalProperties": False}, [{}], [{"a": 1}]),
    "many names": ({"properties": {f"n{at}": INTEGER for at in range(1500)}}, [{"n7": 1}], [1]),
    "time": ({"type": "string", "format": "time"}, ["14:30:00", "14:30:00Z", "01:00:00+08:00"], ["25:00:00"]),
    "date-time": ({"format": "date-time"}, ["2025-03-08T14:30:00", "2025-03-08T14:30:00Z"], ["2025-03-08"]),
    "other format": ({"type": "string", "format": "email"}, ["a@b.example"], [1]),
    "pattern": ({"pattern": r"^[A-Z]{2}-\d{3,4}(?:\.\w+|\\)?$"}, ["AB-123", "AB-1234.x", "AB-123\\"], ["AB-12", "ab"]),
    "pattern in Chinese": ({"pattern": r"^第[一-十\d]+章$"}, ["第三章", "第12章"], ["三章"]),
    "pattern stays JSON": ({"pattern": "^.+$"}, ['a"b\\c 好'], [""]),
    "unanchored": ({"pattern": r"\d"}, ["a1b"], [1]),
    "half anchored": ({"pattern": "^a|b$"}, ["ax", "xb"], [1]),
    "look-ahead": ({"pattern": r"^(?=a)\w+$"}, ["ab"], [1]),
    "empty repeated": ({"pattern": "^(a*)*$"}, ["aa"], [1]),
    "empty choice": ({"pattern": "^(|a)b()$"}, ["b", "ab"], ["c"]),
    "large counts": ({"pattern": r"^((\d{1,99}-){1,99}){1,99}x{0,5000}$"}, ["1-"], [1]),
    "lengths": ({"type": "string", "minLength": 2, "maxLength": 3}, ["ab", "好好好"], ["a", "abcd"]),
    "longest held": ({"type": "string", "maxLength": 200}, ["a" * 200], ["a" * 201]),
    "huge lengths": ({"type": "string", "maxLength": 10**9}, ["a" * 300], [1]),
    "counts": ({"items": INTEGER, "minItems": 1, "maxItems": 2}, [[1], [1, 2]], [[], [1, 2, 3]]),
    "most items held": ({"items": INTEGER, "maxItems": 200}, [[1] * 200], [[1] * 201]),
    "huge counts": ({"items": INTEGER, "minItems": 5000, "maxItems": 10**9}, [[1] * 5000], [[1]]),
    "tuple": ({"prefixItems": [INTEGER, {"type": "string"}]}, [[1, "a"]], [["a", 1]]),
    "old tuple": ({"items": [INTEGER], "additionalItems": {"type": "null"}}, [[1, None]], [["a"]]),
    "scale": ({"type": "integer", "exclusiveMinimum": 0, "maximum": 5}, [1, 5], [0, 6, 1.5]),
    "long number": (INTEGER, [10**24, -3, 0], [1.5]),
    "itself": (fields(next={"anyOf": [{"$ref": "#"}, {"type": "null"}]}), [{"next": {"next": None}}], [{"next": 1}]),
    "only itself": ({"anyOf": [{"$ref": "#"}, INTEGER]}, [1], ["a"]),
    "same last name": (
        fields(a={"$ref": "#/$defs/x~1y/0"}, b={"$ref": "#/definitions/0"})
        | {"$defs": {"x/y": [INTEGER]}, "definitions": {"0": {"type": "null"}}},
        [{"a": 1, "b": None}],
        [{"a": 1, "b": 1}],
    ),
    "elsewhere": (fields(a={"$ref": "other.json#/a"}, b={"$ref": "#/gone"}), [{"a": 1, "b": "x"}], [{}]),
    "all of": (
        {"allOf": [fields(a=INTEGER), fields(b={"const": 2})]},
        [{"a": 1, "b": 2}],
        [{"a": 1}, {"a": 1, "b": 3}],
    ),
    "beside any of": (fields(a=INTEGER) | {"anyOf": [fields(b=INTEGER), {}]}, [{"a": 1, "b": 2}, {"a": 1}], [{"b": 2}]),
    "no schema": ({"type": 3, "properties": []}, [1], []),
}


@pytest.mark.parametrize(("schema", "valid", "invalid"), CASES.values(), ids=CASES)
def test_the_grammar_takes_valid_values_in_any_usual_layout_and_no_others(accepts, schema, valid, invalid):
    before = json.dumps(schema)
    for value in valid:
        for layout in ({}, {"indent": 4}, {"separators": (",", ":")}):
            assert accepts(schema, json.dumps(value, ensure_ascii=False, **layout)), (value, layout)
    for value in invalid:
        assert not accepts(schema, json.dumps(value, ensure_ascii=False)), value
    assert json.dumps(schema) == before


@pytest.mark.parametrize("text", ['"a\nb"', '"a\\x"', "01", "[1,]", "1" + " " * 50, "1\n\n", "", '"a"b"'])
@pytest.mark.parametrize("schema", [{}, {"pattern": "^[^x]*$"}])
def test_only_json_is_taken_and_white_space_cannot_run_on(accepts, schema, text):
    assert not accepts(schema, text)
