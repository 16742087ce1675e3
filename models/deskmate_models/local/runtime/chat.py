"""A GGUF chat model. Long methods are generators that yield None as they go, so that the parent can cancel them."""

import codecs
import time
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

import llama_cpp

from ...install import Installed
from ...interface import CHAT_LANE, COMING_LANE, Call, Cut, ModelError, Piece, Prompt, Request, Thought, Usage
from ...reply_reader import ReplyReader
from ..placement import Placement, Speed
from . import back_ends, cache_file, weights
from .context import Context, shared_length
from .guesses import Costs, Guesser
from .sampling import Sampler, advised, log_probability
from .schema_grammar import grammar_of
from .template import THOUGHT, ChatTemplate
from .tool_advice import has_way_out, is_way_out, with_advice, with_reminder
from .vocabulary import Vocabulary

_PLAIN_LANE = "chat without tools"
_MAIN_LANES = (CHAT_LANE, COMING_LANE, _PLAIN_LANE)
_WORTH_A_FILE = 128  # tokens
_MEASURED_READING, _MEASURED_WRITING = 128, 32  # tokens
_GUESSED_SPEEDS = 35.0, 500.0  # tokens a second, on a CPU and on a GPU
# `max_tokens` is for the words that the user reads, so reasoning and calls have limits of their own.
REASONING_TOKENS, CALL_TOKENS = 4096, 2048


@dataclass
class _Written:
    prompt: Prompt
    tokens: int = 0
    spoke: bool = False
    cut: bool = False
    calls: Sequence[Call] = ()

    @property
    def is_empty(self) -> bool:
        return not (self.spoke or self.cut or self.calls)


class Chat:
    def __init__(self, installed: Installed, gpu: bool = False, plainer: int = 0) -> None:
        variant = back_ends.load(gpu, plainer)
        placement, device, self._size = weights.plan(installed.path, gpu)
        self._placement = placement if placement.layers else Placement(device=variant)
        self._model = weights.load(installed.path, self._placement.layers, device)
        self._vocabulary = vocabulary = Vocabulary(self._model)
        self._sampling = advised(self._model, installed.entry.sampling if installed.entry else {})
        self._side: Context | None = None
        self._costs = Costs()
        stamp = installed.path.stat()
        self._identity = f"{llama_cpp.__version__} {self._placement} {stamp.st_size} {stamp.st_mtime_ns}"
        self._file: Path | None = None  # in which what the main context holds belongs
        try:
            if not (source := _template_of(self._model)):
                raise ModelError(f"{installed.path} has no chat template, so it cannot be used as a chat model.")
            names = {"bos_token": vocabulary.bos, "eos_token": vocabulary.eos}
            self._template = ChatTemplate(source, names, vocabulary.veil)
            if variant or placement.layers:  # A failure now costs the user nothing, as another way takes over.
                back_ends.prove(self._model, vocabulary, gpu=placement.layers > 0)
            self._main = self._context()
        except Exception:
            llama_cpp.llama_model_free(self._model)
            raise

    def place(self) -> Iterator[Placement]:
        yield self._placement

    def measure(self) -> Iterator[Speed | None]:
        tokens = self._vocabulary.encode(" one two three four" * _MEASURED_READING)
        prompt = tokens[: min(_MEASURED_READING, self._size - _MEASURED_WRITING)]
        context = self._enter("measure", prompt[:1])
        yield from context.predict(prompt[:1])  # brings the weights into memory
        yield from context.read([])
        started = time.perf_counter()
        yield from context.predict(prompt)
        read = time.perf_counter()
        for token in tokens[:_MEASURED_WRITING]:
            list(context.extend([token]))
            yield None
        yield Speed(len(prompt) / (read - started), _MEASURED_WRITING / (time.perf_counter() - read))

    def context_size(self) -> int:
        return self._size

    def reading_speed(self) -> float:
        """Until it has read enough to tell, a guess from where it runs."""
        tokens, seconds = self._main.effort
        return tokens / seconds if tokens >= _MEASURED_READING else _GUESSED_SPEEDS[self._placement.is_all_on_gpu]

    def count(self, texts: list[str]) -> list[int]:
        return [len(self._vocabulary.encode(text)) for text in texts]

    def render(self, request: Request) -> Prompt:
        text = self._fill(request)
        return Prompt(self._vocabulary.unveil(text), len(self._vocabulary.encode_prompt(text)))

    def tokens(self, request: Request) -> list[int]:
        return self._vocabulary.encode_prompt(self._fill(request))

    def respond(self, request: Request, chosen: Sequence[int] = ()) -> Iterator[Piece | int | None]:
        """Yields each token that it chooses, before its pieces. Given those, it repeats the pieces and goes on."""
        again = deque(chosen)
        passes: list[_Written] = []
        if has_way_out(request) and request.may_call and not request.prefill:
            # A model that reasons first needs no push.
            opening = "" if self._reasons(request) else self._template.syntax.opening
            picked = yield from self._write(with_reminder(request) if opening else request, again, opening)
            picked.calls = [call for call in picked.calls if not is_way_out(call, request)]
            passes, request = [picked], replace(request, may_call=False)
        if not passes or (passes[-1].is_empty and any(turn.calls for turn in request.turns)):
            passes.append((yield from self._write(with_reminder(request) if has_way_out(request) else request, again)))
        # Plain talk goes best without any tools. So does an answer, if the model would only call where it may not.
        if request.functions and not request.may_call and passes[-1].is_empty:
            lane = _PLAIN_LANE if request.lane == CHAT_LANE else request.lane
            passes.append((yield from self._write(replace(request, functions=(), lane=lane), again)))
        last = passes[-1]
        yield from [Cut()] if last.cut else last.calls
        yield Usage(sum(each.prompt.tokens for each in passes), sum(each.tokens for each in passes), last.prompt.text)

    def _write(
        self, request: Request, again: deque[int], opening: str = ""
    ) -> Generator[Piece | int | None, None, _Written]:
        """`opening` begins a call for the model."""
        template, vocabulary = self._template, self._vocabulary
        text = self._fill(request)
        prompt = vocabulary.encode_prompt(text + opening)
        room = self._room(prompt)
        reader = ReplyReader(
            request.stop_texts,
            thought_marks=template.thought_marks,
            thinking=template.is_thinking(text),
            call_mark=template.syntax.mark if request.functions else "",
        )
        reader.add(opening)
        shown = vocabulary.controls_in(
            "".join(template.thought_marks) + template.syntax.sample * bool(request.functions)
        )
        decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        left = {"thinking": min(REASONING_TOKENS, room // 2), "calls": CALL_TOKENS, "words": request.max_tokens}
        written, thought = _Written(Prompt(vocabulary.unveil(text + opening), len(prompt))), ""
        context = self._enter(request.lane, prompt, request.cache_file)
        with closing(self._sampler(request)) as sampler:
            guesser: Guesser | None = None
            unread: list[int] = []
            while True:
                if again:
                    token = sampler.accept(again.popleft())
                else:
                    if guesser:
                        logits = guesser.after(unread, room - written.tokens)
                    else:
                        logits = yield from context.predict(prompt + unread)
                        self._file_under(request)
                        guesser = Guesser(context, self._costs)
                    # Whether to call, and with what, is not left to chance.
                    deciding = bool(request.functions) and reader.state in ("start", "thought", "calls")
                    token, unread = sampler.choose(logits, greedy=deciding), []
                    yield token
                if vocabulary.ends_reply(token):
                    break
                # A grammar matches a control token by its name, so there the name must be shown.
                piece = vocabulary.piece(token, controls=token in shown or request.schema is not None)
                tokens, pieces = [token], reader.add(decoder.decode(piece))
                part = {"thought": "thinking", "start": "words", "stopped": "words"}.get(reader.state, reader.state)
                written.cut = part != "thinking" and not left[part]  # Only now is it known that there was more to say.
                if written.cut:
                    break
                left[part] -= 1
                if reader.state == "thinking" and left[part] <= 0:
                    tokens += vocabulary.encode_marked(template.thought_marks[1])
                    pieces += reader.add(template.thought_marks[1])
                written.tokens += len(tokens)
                written.spoke |= any(isinstance(piece, str) for piece in pieces)
                thought += "".join(piece.text for piece in pieces if isinstance(piece, Thought))
                yield from pieces
                written.cut = written.tokens >= room
                if written.cut or reader.state == "stopped":
                    break
                unread += tokens
        if not written.cut:
            yield from reader.rest()
            calls = template.syntax.calls(reader.calls, request.functions) if reader.calls and request.may_call else []
            written.calls = [replace(call, opaque={THOUGHT: thought.strip()}) for call in calls]
        return written

    def weigh(self, request: Request, options: list[str]) -> Iterator[float | None]:
        if not options:
            return
        prompt = self.tokens(request)
        wholes = [self.tokens(replace(request, prefill=request.prefill + option)) for option in options]
        self._room(max(wholes, key=len)[:-1])
        # An option can merge with the prefill's last token, as "yes" does with a space. Weigh from where they part.
        stem = prompt[: min(shared_length(prompt, whole) for whole in wholes)]
        context = self._enter(request.lane, stem, request.cache_file)
        first = yield from context.predict(stem)
        self._file_under(request)
        for whole in wholes:
            ending = whole[len(stem) :]
            weight = log_probability(first, ending[0]) if ending else 0.0
            if len(ending) > 1:
                yield from context.read(stem)
                for logits, token in zip(context.extend(ending[:-1]), ending[1:], strict=True):
                    weight += log_probability(logits, token)
                    yield None
            yield weight

    def read_ahead(self, request: Request) -> Iterator[None]:
        opening = self._template.opening(with_advice(request), self._reasons(request))
        prompt = self._vocabulary.encode_prompt(opening)[:-1]  # The last token may merge with what the user types.
        self._room(prompt)
        yield from self._enter(request.lane, prompt, request.cache_file).read(prompt)
        self._file_under(request)

    def save(self) -> Iterator[None]:
        """It waits until the chat is left, since a file for each turn would wear the disk."""
        if file := self._file:
            held = self._main.tokens
            new = len(held) - shared_length(held, cache_file.tokens_in(file, self._identity))
            if new >= _WORTH_A_FILE and (saved := self._main.saved()):
                cache_file.write(file, self._identity, saved)
        yield None

    def _file_under(self, request: Request) -> None:
        """Only once the prompt has been read does the context hold nothing but this request."""
        if request.lane in _MAIN_LANES:
            self._file = request.cache_file

    def _fill(self, request: Request) -> str:
        return self._template.fill(with_advice(request), self._reasons(request))

    def _reasons(self, request: Request) -> bool:
        """Reasoning takes minutes on a CPU. It can come neither before a prefill nor within a schema."""
        wanted = self._placement.is_all_on_gpu if request.reasoning is None else request.reasoning
        return wanted and not request.prefill and request.schema is None

    def _sampler(self, request: Request) -> Sampler:
        sampling = self._sampling if request.temperature is None else replace(self._sampling, temp=request.temperature)
        grammar = None if request.schema is None else grammar_of(request.schema)
        return Sampler(self._vocabulary, sampling, grammar)

    def _room(self, prompt: list[int]) -> int:
        """How many tokens can follow the prompt."""
        if len(prompt) >= self._size:
            raise ModelError(
                f"The text is too long for the chat model: it takes {len(prompt):,} tokens, "
                f"and the model's context holds {self._size:,}, reply included."
            )
        return self._size - len(prompt)

    def _context(self) -> Context:
        return Context(self._model, self._size, self._vocabulary.size, gpu=self._placement.layers > 0)

    def _enter(self, lane: str, prompt: list[int], file: Path | None = None) -> Context:
        if lane not in _MAIN_LANES:
            self._side = self._side or self._context()
            self._side.enter(lane, prompt)
            return self._side
        if file != self._file:
            list(self.save())
            self._file = None
        self._main.enter(lane, prompt)
        if file:
            gain = shared_length(cache_file.tokens_in(file, self._identity), prompt)
            if gain > shared_length(self._main.tokens, prompt) and (saved := cache_file.read(file, self._identity)):
                self._main.consider(saved, prompt)
        return self._main


def _template_of(model: llama_cpp.llama_model_p) -> str:
    return (llama_cpp.llama_model_chat_template(model, None) or b"").decode(errors="replace")
