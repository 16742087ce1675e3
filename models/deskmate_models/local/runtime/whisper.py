"""Speech to timed words. Whisper invents words for silence and music, so it hears only what Silero calls a voice."""

import re
from collections.abc import Generator, Iterator
from typing import Any, cast

import numpy as np
import silero_vad
import torch
from numpy.typing import NDArray
from tokenizers import Tokenizer
from transformers import WhisperFeatureExtractor, WhisperForConditionalGeneration
from transformers.utils import logging

from ... import computer
from ...install import Installed
from ...interface import SPEECH_RATE, Heard, ModelError, Word
from ..placement import Placement
from .int8 import _Linear

_FRAME = 512  # samples for which Silero gives one verdict
_FRAMES_A_SECOND = SPEECH_RATE / _FRAME
_WINDOW = int(30 * _FRAMES_A_SECOND)  # all that Whisper hears at once
_SECOND = round(_FRAMES_A_SECOND)
_STEP = 320  # samples in each position of Whisper's encoder
_MOST_TOKENS = 300
_LOOP_TIMES, _LOOP_TOKENS = 3, 16
# Between them, these two mean that there was no speech after all. They are the values of Whisper's makers.
_NO_SPEECH, _UNSURE = 0.6, -1.0
# Added to the logits of our users' languages, since a few words are easily taken for another one.
_FAVOUR = {"<|en|>": 2.0, "<|zh|>": 2.0}
# Whisper keeps the manner of what it takes for the words before. Without any, its Chinese often has no punctuation.
_LEAD_IN = {"<|zh|>": "好的，我们开始吧。"}
_NEW_WORD = re.compile(r"\s|[^\W\x00-\u2e7f]")  # each Chinese character counts as one

Frames = NDArray[np.intp]


class Whisper:
    """Each method yields None between its steps, where it can be stopped."""

    def __init__(self, model: Installed, gpu: bool = False) -> None:
        device = "cuda" if gpu and torch.cuda.is_available() else "mps" if gpu and torch.mps.is_available() else "cpu"
        torch.set_num_threads(computer.threads())
        torch.set_grad_enabled(False)
        logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        try:
            self._model: Any = WhisperForConditionalGeneration.from_pretrained(
                model.path, local_files_only=True, use_safetensors=True, dtype=torch.float32
            )
            self._features: Any = WhisperFeatureExtractor.from_pretrained(model.path, local_files_only=True)
            self._tokenizer = Tokenizer.from_file(str(model.path / "tokenizer.json"))
            self._settings = cast("Any", self._model.generation_config)
            self._no_speech = self._settings.no_timestamps_token_id - 1
            self._heads = self._settings.alignment_heads  # those that look at the word being written
        except MemoryError:
            raise
        except Exception as error:
            raise ModelError(f"The speech model in {model.path} is damaged or is no Whisper model: {error}") from error
        self._model.to(device)
        if device == "cpu" and "fbgemm" in torch.backends.quantized.supported_engines:
            for name in [name for name, _ in self._model.named_modules()]:
                if isinstance(layer := self._model.get_submodule(name), torch.nn.Linear):
                    self._model.set_submodule(name, _Linear(layer))
        self._queries: dict[int, list[torch.Tensor]] = {number: [] for number, _ in self._heads}
        for number, queries in self._queries.items():
            self._model.model.decoder.layers[number].encoder_attn.q_proj.register_forward_hook(
                lambda module, given, made, queries=queries: queries.append(made[0, -1])
            )
        self._detector = silero_vad.load_silero_vad(sequence=True)

    def place(self) -> Iterator[Placement]:
        device = self._model.device
        if device.type == "cpu":
            yield Placement()
            return
        # A GPU that cannot run the model must fail now, while the CPU can still take over.
        list(self._encode(np.zeros(SPEECH_RATE, np.float32)))
        yield Placement("CUDA", torch.cuda.get_device_name(device)) if device.type == "cuda" else Placement("Metal")

    def transcribe(self, sound: bytes, more: bool) -> Iterator[Heard | None]:
        samples = np.frombuffer(sound, np.int16).astype(np.float32) / 2**15
        voice = self._detector.audio_forward(samples)
        spoken, end = _next_speech(voice, more)
        words, language = list[Word](), ""
        if len(spoken):
            speech = np.pad(samples, (0, -len(samples) % _FRAME)).reshape(-1, _FRAME)[spoken].ravel()
            encoded = yield from self._encode(speech)
            language, no_speech = self._language(encoded)
            tokens, sureness, cache = yield from self._decode(encoded, language)
            if tokens and not (no_speech > _NO_SPEECH and sureness < _UNSURE):
                places = _peaks(self._attention(cache, len(tokens), len(speech) // _STEP)) * _STEP // _FRAME
                words = self._words(tokens, spoken[places] / _FRAMES_A_SECOND)
                # It stops early now and then, or runs in circles. What it left is heard again.
                if places[-1] < len(spoken) - 3 * _SECOND:
                    end = int(spoken[min(max(places[-1] + _SECOND // 4, _SECOND), len(spoken) - 1)])
        yield Heard(tuple(words), language.strip("<|>"), min(len(sound), 2 * _FRAME * end))

    def _encode(self, speech: NDArray[Any]) -> Generator[None, None, torch.Tensor]:
        """The encoder's own steps, taken apart because together they last for seconds."""
        encoder, gelu = self._model.model.encoder, torch.nn.functional.gelu
        mel = self._features(speech, sampling_rate=SPEECH_RATE, return_tensors="pt").input_features
        states = gelu(encoder.conv2(gelu(encoder.conv1(mel.to(self._model.device))))).permute(0, 2, 1)
        states = states.contiguous() + encoder.embed_positions.weight
        for layer in encoder.layers:
            yield None
            states = layer(states, None)
        encoded: torch.Tensor = encoder.layer_norm(states)
        return encoded

    def _next(self, encoded: torch.Tensor, tokens: list[int], cache: Any) -> tuple[torch.Tensor, Any]:
        given = torch.tensor([tokens], device=encoded.device)
        made = self._model.model.decoder(given, encoder_hidden_states=encoded, cache=cache, use_cache=True)
        return self._model.proj_out(made.last_hidden_state[:, -1])[0], made.cache

    def _language(self, encoded: torch.Tensor) -> tuple[str, float]:
        """Its token, which a model of one language lacks, and the chance that nothing is said."""
        logits, _ = self._next(encoded, [self._settings.decoder_start_token_id], None)
        known: dict[str, int] = getattr(self._settings, "lang_to_id", None) or {}
        language = max(known, key=lambda name: float(logits[known[name]]) + _FAVOUR.get(name, 0), default="")
        return language, float(logits.softmax(0)[self._no_speech])

    def _decode(self, encoded: torch.Tensor, language: str) -> Generator[None, None, tuple[list[int], float, Any]]:
        """The tokens, their mean log-probability, and the cache."""
        settings, cache = self._settings, None
        given = [settings.decoder_start_token_id]
        if language:
            given += [settings.lang_to_id[language], settings.task_to_id["transcribe"]]
        if lead_in := _LEAD_IN.get(language):
            given[:0] = [settings.prev_sot_token_id, *self._tokenizer.encode(lead_in, add_special_tokens=False).ids]
        given.append(settings.no_timestamps_token_id)
        for queries in self._queries.values():
            queries.clear()
        tokens, chances = list[int](), list[float]()
        while len(tokens) < _MOST_TOKENS:
            yield None
            logits, cache = self._next(encoded, given, cache)
            logits[settings.suppress_tokens] = -torch.inf
            logits = logits[: settings.eos_token_id + 1]  # the rest are control tokens
            given = [int(logits.argmax())]
            chances.append(float(logits.log_softmax(0).max()))
            if given[0] == settings.eos_token_id:
                break
            tokens += given
            if repeated := _repeated(tokens):
                del tokens[-repeated:]
                break
        return tokens, sum(chances) / len(chances), cache

    def _attention(self, cache: Any, tokens: int, steps: int) -> NDArray[np.float32]:
        """How much each token looked at each step of the sound."""
        total = torch.zeros(tokens, steps, device=self._model.device)
        for layer, head in self._heads:
            keys = cache.cross_attention_cache.layers[layer].keys[0, head, :steps]
            queries = torch.stack(self._queries[layer][:tokens]).reshape(tokens, -1, keys.shape[1])[:, head]
            total += (queries @ keys.T / keys.shape[1] ** 0.5).softmax(1)
        return np.asarray(total.cpu())

    def _words(self, tokens: list[int], times: NDArray[Any]) -> list[Word]:
        words: list[Word] = []
        first = 0
        for last in range(len(tokens)):
            text = self._tokenizer.decode(tokens[first : last + 1])
            if text.endswith("\ufffd") and last + 1 < len(tokens):  # a character may take several tokens
                continue
            text = text.replace("\ufffd", "")
            if words and not _NEW_WORD.match(text):
                words[-1] = Word(words[-1].text + text, words[-1].seconds)
            else:
                words.append(Word(text, float(times[first])))
            first = last + 1
        return words


def _next_speech(voice: NDArray[np.float32], more: bool) -> tuple[Frames, int]:
    """The frames to hear now, with long pauses left out, and the frame to go on from. It cuts where the voice rests."""
    spans = silero_vad.get_speech_timestamps_from_probs(
        voice, sampling_rate=SPEECH_RATE, speech_pad_ms=300, audio_length_samples=len(voice) * _FRAME
    )
    is_spoken = np.zeros(len(voice), bool)
    for span in spans:
        is_spoken[span["start"] // _FRAME : span["end"] // _FRAME] = True
    spoken = np.flatnonzero(is_spoken)
    end = max(1, len(voice) - _SECOND) if more else len(voice)  # a word may be beginning in the last second
    if not len(spoken) or (len(spoken) <= _WINDOW and spoken[-1] < end):
        return spoken, end
    if len(spoken) < _WINDOW and spoken[0] > 3 * _SECOND:
        return spoken[:0], int(spoken[0]) - _SECOND
    places = np.arange(len(spoken[:_WINDOW]) // 3, len(spoken[:_WINDOW]))
    loudness = np.convolve(voice, np.ones(9) / 9, "same")[spoken[places]]
    cut = places[np.argmin(loudness - 0.3 * places / _WINDOW)]
    return spoken[:cut], int(spoken[cut])


def _repeated(tokens: list[int]) -> int:
    """If the tokens end by running in a circle, how many of them follow its first round."""
    for length in range(1, len(tokens) // _LOOP_TIMES + 1):
        times = max(_LOOP_TIMES, -(-_LOOP_TOKENS // length))
        if tokens[-length * times :] == tokens[-length:] * times:
            return length * (times - 1)
    return 0


def _peaks(attention: NDArray[np.float32]) -> Frames:
    """A step for each token, never before that of the last, so that together they hold the most attention."""
    best = attention.copy()
    for row in range(1, len(best)):
        best[row] += np.maximum.accumulate(best[row - 1])
    steps = [best.shape[1] - 1]
    for scores in best[::-1]:
        steps.append(int(scores[: steps[-1] + 1].argmax()))
    return np.array(steps[:0:-1])
