"""Stand-ins that implement the real model interfaces, quickly and predictably."""

import re
import wave
import zlib

import numpy as np

from deskmate.text import key_terms, sentence_spans
from deskmate_models import CHAT_LANE, SPEECH_RATE, Call, Cut, Heard, ModelError, Prompt, Stopped, Word
from tests import scripted_facts


class ScriptedChat:
    """A token is a word or a Chinese character. `reply` answers the chat, and `lanes` the side calls."""

    name = "scripted"
    context_size = 4096
    reading_speed = 35.0

    def __init__(self):
        self.reply = "All right."  # or a function of the request
        self.lanes = {"facts": scripted_facts.read}
        self.calls = []  # for each coming request that may call, its calls: [(name, arguments)]
        self.weights = lambda request, options: [-float(place) for place in range(len(options))]
        self.gate = None  # a threading.Event: the stream waits for it after its first word
        self.requests = []
        self.read = []

    @property
    def last_prompt(self):
        return self.render([request for request in self.requests if request.lane == CHAT_LANE][-1]).text

    def count(self, texts):
        return [len(re.findall(r"[\u4e00-\u9fff]|[^\s\u4e00-\u9fff]+", text)) for text in texts]

    def render(self, request):
        text = (
            "".join(f"<{turn.role}> {turn.content} </>\n" for turn in request.turns) + "<assistant> " + request.prefill
        )
        return Prompt(text, self.count([text])[0])

    def stream(self, request, stop=None):
        yield from (piece for piece in self.respond(request, stop) if isinstance(piece, str))

    def respond(self, request, stop=None):
        self._take(request)
        if request.functions and request.may_call and self.calls and (calls := self.calls.pop(0)):
            yield from (Call(name, arguments, f"call-{number}") for number, (name, arguments) in enumerate(calls))
            return
        script = self.reply if request.lane == CHAT_LANE else self.lanes.get(request.lane, "")
        answer = script(request) if callable(script) else script
        for number, piece in enumerate(re.findall(r"\s*\S+", answer) if isinstance(answer, str) else answer):
            while number and self.gate and not self.gate.wait(0.005) and not (stop and stop.is_set()):
                pass
            if stop and stop.is_set():
                raise Stopped
            if number == request.max_tokens:
                yield Cut()
                return
            yield piece

    def weigh(self, request, options, stop=None):
        self._take(request)
        return self.weights(request, options)

    def read_ahead(self, request, stop=None):
        self.read.append(request)

    def close(self):
        if self.gate:
            self.gate.set()

    def _take(self, request):
        if self.render(request).tokens >= self.context_size:
            raise ModelError("The prompt is too long.")
        self.requests.append(request)


class WordEmbedder:
    """Texts are as similar as the words they share."""

    def __init__(self, name="words"):
        self.name = name
        self.embedded = []

    def embed(self, texts, *, query=False):
        if not query:
            self.embedded += texts
        vectors = np.zeros((len(texts), 2048), np.float32)
        for vector, text in zip(vectors, texts, strict=True):
            for term in key_terms(text) or [text]:
                vector[zlib.crc32(term[:4].encode()) % 2048] += 1
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def fit(self, texts, tokens):
        return [self._fit(text, tokens) for text in texts]

    def _fit(self, text, tokens):
        spans = []
        for start, end in sentence_spans(text):
            if spans and len(text[spans[-1][0] : end].split()) <= tokens // 2:
                start = spans.pop()[0]
            spans.append((start, end))
        return spans

    def close(self):
        pass


class WordReranker:
    name = "word-ranks"

    def reads(self, text):
        return True

    def score(self, query, texts):
        asked = {term[:4] for term in key_terms(query)}
        return [10 * len(asked & {term[:4] for term in key_terms(text)}) / max(len(asked), 1) for text in texts]

    def close(self):
        pass


class ScriptedEar:
    """Hears the sound that `say` writes, 30 seconds at a time. A word is half a second at a level of its own."""

    def __init__(self):
        self.words = [""]
        self.language = "en"
        self.heard = 0  # seconds
        self.before = lambda: None  # each stretch

    def say(self, path, lines, seconds=None):
        """`lines` has each text by the second at which it starts."""
        levels = np.zeros(2 * (seconds or max(lines) + 30), np.int16)
        for start, text in lines.items():
            for at, word in enumerate(re.findall(r"[^\x00-\x7f][,.?]?|\S+", text), 2 * start):
                levels[at] = len(self.words)
                self.words.append(f" {word}" if word.isascii() else word)
        with wave.open(str(path), "wb") as file:
            file.setparams((1, 2, SPEECH_RATE, 0, "NONE", ""))
            file.writeframes(levels.repeat(SPEECH_RATE // 2))
        return path

    def prepare(self, stop=None):
        pass

    def transcribe(self, sound, *, more, stop=None):
        self.before()
        samples = np.frombuffer(sound, np.int16)[: 30 * SPEECH_RATE]
        self.heard += len(samples) / SPEECH_RATE
        levels = samples[SPEECH_RATE // 4 :: SPEECH_RATE // 2]
        words = tuple(Word(self.words[level], at / 2) for at, level in enumerate(levels) if level)
        return Heard(words, self.language, 2 * len(samples))


class ScriptedModels:
    def __init__(self):
        self.talker = ScriptedChat()
        self.encoder = WordEmbedder()
        self.ranker = WordReranker()
        self.ear = ScriptedEar()

    def chat(self, stop=None):
        return self.talker

    def embedder(self):
        return self.encoder

    def reranker(self):
        return self.ranker

    def transcriber(self, stop=None):
        return self.ear

    def use(self, role, name):
        if role == "embedding":
            self.encoder = WordEmbedder(name)
        return name

    def ready(self):
        return True

    def trial(self, role, stop=None):
        return None

    def close(self):
        self.talker.close()
