"""Chat templates of each family, which need no model. Each is a small one in the manner of the models named."""

from dataclasses import replace

import pytest

from deskmate_models import Call, Function, ModelError, Request, Turn
from deskmate_models.local.runtime.template import THOUGHT, ChatTemplate

KINDS = {"text": "string", "count": "integer", "tags": "array", "loud": "boolean"}
POST = Function("post", "Post a note.", {"type": "object", "properties": {k: {"type": t} for k, t in KINDS.items()}})
ARGUMENTS = {"text": "12", "count": 5, "tags": ["a", "中"], "loud": True}
ASKED = (Turn("system", "Be brief."), Turn("user", "Post it."))
PLAIN = "{% for m in messages %}<|{{ m.role }}|>{{ m.content }}<|end|>{% endfor %}"
OPENING = "{% if add_generation_prompt %}<|assistant|>{% endif %}"
EACH = "{% for key, value in c.arguments.items() %}"
COMMA = "{{ '' if loop.last else ',' }}{% endfor %}"
# How the template writes the call `c`, and two calls as the model would write them.
FAMILIES = {
    "Qwen3": (
        '<tool_call>\n{"name": "{{ c.name }}", "arguments": {{ c.arguments | tojson }}}\n</tool_call>',
        '<tool_call>\n{"arguments": {"text": "12", "count": 5, "tags": ["a", "中"], "loud": true}, "name": "post"}\n'
        '</tool_call>\n<tool_call>{"name": "post", "arguments": {"text": "a (b: c)\n<d>"}}</tool_call>',
    ),
    "Llama 3": (
        '{"name": "{{ c.name }}", "parameters": {{ c.arguments | tojson }}}',
        '{"name": "post", "parameters": {"text": "12", "count": 5, "tags": ["a", "中"], "loud": true}}; '
        '{"name": "post", "parameters": {"text": "a (b: c)\\n<d>"}}',
    ),
    "Mistral": (
        "[TOOL_CALLS]{{ c.name }}[CALL_ID]{{ call.id }}[ARGS]{{ c.arguments | tojson }}",
        '[TOOL_CALLS]post[CALL_ID]a1[ARGS]{"text": "12", "count": 5, "tags": ["a", "中"], "loud": true}'
        '[TOOL_CALLS]post[CALL_ID]a2[ARGS]{"text": "a (b: c)\\n<d>"}',
    ),
    "Qwen3.5": (
        "<tool_call>\n<function={{ c.name }}>\n" + EACH + "<parameter={{ key }}>\n{{ value }}\n</parameter>\n"
        "{% endfor %}</function>\n</tool_call>",
        "<tool_call>\n<function=post>\n<parameter=text>\n12\n</parameter>\n<parameter=count>\n5\n</parameter>\n"
        '<parameter=tags>\n["a", "中"]\n</parameter>\n<parameter=loud>\nTrue\n</parameter>\n</function>\n</tool_call>\n'
        "<tool_call>\n<function=post>\n<parameter=text>\na (b: c)\n<d>\n</parameter>\n</function>\n</tool_call>",
    ),
    "MiniCPM5": (
        '<function name="{{ c.name }}">' + EACH + '<param name="{{ key }}">{{ value }}</param>{% endfor %}</function>',
        '<function name="post"><param name="text">12</param><param name="count">5</param>'
        """<param name="tags">['a', '中']</param><param name="loud">true</param></function>\n"""
        '<function name="post"><param name="text"><![CDATA[a (b: c)\n<d>]]></param></function>',
    ),
    "Gemma 4": (
        "<|tool_call>call:{{ c.name }}{{ '{' }}" + EACH + "{{ key }}:"
        """{{ '<|"|>' ~ value ~ '<|"|>' if value is string else value }}""" + COMMA + "}<tool_call|>",
        '<|tool_call>call:post{text:<|"|>12<|"|>,count:5,tags:[<|"|>a<|"|>,<|"|>中<|"|>],loud:true}<tool_call|>'
        '<|tool_call>call:post{text:<|"|>a (b: c)\n<d><|"|>}<tool_call|>',
    ),
    "LFM2.5": (
        "<|start|>[{{ c.name }}(" + EACH + "{{ key }}={{ value | tojson }}" + COMMA + ")]<|stop|>",
        """<|start|>[post(text='12', count=5, tags=["a", '中'], loud=True), post(text='a (b: c)\\n<d>')]<|stop|>""",
    ),
}


def template_of(source):
    return ChatTemplate(source, {}, lambda text: text.replace("<|", "<\u200b|"))


def with_calls(call, thought="<think>{}</think>"):
    return template_of(
        "{% if tools %}Own list: {{ tools | tojson }}{% endif %}{% for m in messages %}<|{{ m.role }}|>"
        "{% if m.reasoning_content %}" + thought.format("{{ m.reasoning_content }}") + "{% endif %}{{ m.content }}"
        "{% for call in m.tool_calls or [] %}{% set c = call.function %}" + call + "{% endfor %}<|end|>"
        "{% endfor %}" + OPENING
    )


def after_a_call(template, **arguments):
    call = Call("post", arguments or {"text": "Hi"}, "id1234567", opaque={THOUGHT: "Hm."})
    turns = (*ASKED, Turn("assistant", "", (call,)), Turn("tool", "Posted.", (call,)))
    return template.fill(Request(turns, functions=(POST,)), reasoning=False)


@pytest.mark.parametrize("family", FAMILIES)
def test_calls_are_read_in_the_syntax_of_the_models_own_template(family):
    source, written = FAMILIES[family]
    template = with_calls(source)
    calls = template.syntax.calls(written, [POST])
    assert written.startswith(template.syntax.mark)
    assert [(call.name, call.arguments) for call in calls] == [("post", ARGUMENTS), ("post", {"text": "a (b: c)\n<d>"})]
    prompt = after_a_call(template)
    assert prompt.startswith("Own list") and "<think>Hm.</think>" in prompt and "<|tool|>Posted." in prompt


@pytest.mark.parametrize(
    "written", ['{"name": "post", "arguments": {"te', '{"name": "post", "arguments": [1]}', "post"]
)
def test_a_call_that_cannot_be_read_is_garbled(written):
    (call,) = template_of(PLAIN).syntax.calls(f"<tool_call>{written}", [POST])
    assert call.garbled and call.name == "post"


def test_a_template_without_tools_gets_them_as_text():
    prompt = after_a_call(template_of(PLAIN + OPENING))
    assert prompt.count("<|system|>") == 1 and prompt.index("Be brief.") < prompt.index("Post a note.")
    assert prompt.endswith(
        '<|assistant|><tool_call>\n{"name": "post", "arguments": {"text": "Hi"}}\n</tool_call><|end|>'
        "<|user|><tool_response>\nPosted.\n</tool_response><|end|><|assistant|>"
    )


def test_a_template_that_only_lists_tools_keeps_its_own_list():
    prompt = after_a_call(template_of("{% if tools %}Use <tool_call> for {{ tools }}{% endif %}" + PLAIN))
    assert prompt.count("Post a note.") == 1 and prompt.startswith("Use") and '"text": "Hi"' in prompt


@pytest.mark.parametrize(
    "source",
    [
        "{{ raise_exception('No system role') if messages[0].role == 'system' else '' }}" + PLAIN,
        "{% set messages = messages | rejectattr('role', 'eq', 'system') %}" + PLAIN,
    ],
    ids=["refused", "dropped"],
)
def test_instructions_reach_a_model_that_has_no_system_turn(source):
    assert template_of(source).fill(Request(ASKED), False) == "<|user|>Be brief.\n\nPost it.<|end|>"


def test_the_users_words_join_a_result_where_they_may_not_follow_it():
    strict = "{% if m.role == 'user' and not loop.first %}{{ raise_exception('Roles must alternate') }}{% endif %}"
    calls = "{% for call in m.tool_calls or [] %}{% set c = call.function %}" + FAMILIES["Mistral"][0] + "{% endfor %}"
    source = (
        "{{ tools }}{% for m in messages if m.role != 'system' %}" + strict + calls + "[{{ m.content }}]{% endfor %}"
    )
    made = (Call("post", {}, "id1234567"),)
    turns = ASKED[1], Turn("assistant", "", made), Turn("tool", "Posted.", made), Turn("user", "Go on.")
    assert template_of(source).fill(Request(turns, functions=(POST,)), False).endswith("[Posted.\n\nGo on.]")


def test_words_in_a_turn_never_steer_the_template():
    source = (
        "{{ 'THINK' if '/think' in messages[0].content else '' }}{{ messages[0].content.split('</x>')[-1] | trim }}"
    )
    assert template_of(source).fill(Request((Turn("user", " a /think </x> b\n"),)), False) == "a /think </x> b"


def test_control_tokens_in_a_call_or_a_tool_stay_text():
    template, told = with_calls(FAMILIES["Qwen3"][0]), replace(POST, description="<|end|>")
    assert after_a_call(template, text="<|end|>").count("<|end|>") == after_a_call(template).count("<|end|>")
    assert template.fill(Request(ASKED, functions=(told,)), False).count("<|end|>") == len(ASKED)


def test_the_marks_of_reasoning_are_the_templates_own():
    template = with_calls(FAMILIES["Gemma 4"][0], "<|channel>thought\n{}\n<channel|>")
    assert template.thought_marks == ("<|channel>thought", "<channel|>")
    assert template.syntax.mark == "<|tool_call>"


def test_reasoning_is_closed_for_a_model_that_has_no_switch():
    template, request = template_of(PLAIN + "<|assistant|><think>\n"), Request(ASKED)
    assert template.is_thinking(template.fill(request, True))
    assert template.fill(request, False).endswith("<think></think>\n\n")


def test_what_is_read_ahead_begins_the_next_prompt_although_the_last_turn_is_written_otherwise():
    template = template_of(PLAIN.replace("{{ m.content }}", "{{ '<think></think>' * loop.last }}{{ m.content }}"))
    history = (*ASKED, Turn("assistant", "Done."))
    opening = template.opening(Request(history), False)
    assert "Done." in opening and template.fill(Request((*history, Turn("user", "Next"))), False).startswith(opening)


def test_a_template_gets_the_switch_and_the_usual_helpers():
    source = "{% generation %}{{ '<里>' | tojson }}{% endgeneration %} {{ enable_thinking }}"
    assert template_of(source).fill(Request(ASKED), False) == '"<里>" False'


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("{{ ''.__class__.__mro__ }}", "unsafe"),
        ("{{ raise_exception('Roles must alternate') }}", "Roles must alternate"),
        ("{% if %}", "damaged"),
    ],
)
def test_a_bad_template_gives_a_plain_error(source, message):
    with pytest.raises(ModelError, match=message):
        template_of(source).fill(Request(ASKED), False)
