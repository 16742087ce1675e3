"""Between text and tokens, keeping a template's control tokens apart from text that only looks like them."""

import ctypes
import re
from collections.abc import Iterable

import llama_cpp

# A Unicode noncharacter. Put inside the name of a control token, it hides that name until the prompt is cut up.
_VEIL = "\ufdd0"
_CONTROL = llama_cpp.LLAMA_TOKEN_ATTR_CONTROL | llama_cpp.LLAMA_TOKEN_ATTR_UNKNOWN


class Vocabulary:
    def __init__(self, model: llama_cpp.llama_model_p) -> None:
        handle = llama_cpp.llama_model_get_vocab(model)
        assert handle
        self.handle = handle
        self.size = llama_cpp.llama_vocab_n_tokens(handle)
        self.bos = self._name(llama_cpp.llama_vocab_bos(handle))
        self.eos = self._name(llama_cpp.llama_vocab_eos(handle))
        self._first = (
            [llama_cpp.llama_vocab_bos(handle)] if self.bos and llama_cpp.llama_vocab_get_add_bos(handle) else []
        )
        self._controls: dict[str, int] = {}
        tags = []
        for token in range(self.size):
            attributes = llama_cpp.llama_vocab_get_attr(handle, token)
            if attributes & _CONTROL and len(name := self._name(token)) > 1:
                self._controls[name] = token
            elif attributes & llama_cpp.LLAMA_TOKEN_ATTR_USER_DEFINED and re.fullmatch(
                r"<.+>|\[.+\]", name := self._name(token)
            ):
                self._controls[name] = token
                tags.append(name)
        self._control = re.compile(f"({_any_of(self._controls)})")
        self._control_start = re.compile(f"(?={_any_of(self._controls)})(.)", re.DOTALL)
        self._tag_start = re.compile(f"(?={_any_of(tags)})(.)", re.DOTALL)

    def veil(self, text: str) -> str:
        """Mark outside text, so that `encode_prompt` finds no control token in it."""
        return self._control_start.sub(rf"\1{_VEIL}", text)

    def unveil(self, text: str) -> str:
        return text.replace(_VEIL, "")

    def encode_prompt(self, text: str) -> list[int]:
        """Tokens of a filled template, in which only veiled names stay text."""
        tokens = self.encode_marked(text)
        # Some templates write the opening token themselves, and others leave it to the tokenizer.
        return tokens if tokens[: len(self._first)] == self._first else self._first + tokens

    def encode_marked(self, text: str) -> list[int]:
        """The same for a part of a prompt."""
        parts = self._control.split(text)
        controls = [self._controls[name] for name in parts[1::2]]
        tokens = []
        for index, part in enumerate(parts[::2]):
            # Some control tokens swallow the white space beside them.
            if index > 0 and self._has(controls[index - 1], llama_cpp.LLAMA_TOKEN_ATTR_RSTRIP):
                part = part.lstrip()
            if index < len(controls) and self._has(controls[index], llama_cpp.LLAMA_TOKEN_ATTR_LSTRIP):
                part = part.rstrip()
            tokens += self.encode(part) + controls[index : index + 1]
        return tokens

    def controls_in(self, text: str) -> list[int]:
        return [self._controls[name] for name in self._control.findall(text)]

    def encode(self, text: str) -> list[int]:
        """Tokens of plain text."""
        # llama.cpp finds added tags such as <tool_call> even in plain text, so cut through each of them.
        parts = self._tag_start.sub(rf"\1{_VEIL}", self.unveil(text)).split(_VEIL)
        return [token for part in parts if part for token in self._tokenize(part)]

    def piece(self, token: int, *, controls: bool) -> bytes:
        """A token's bytes, which may be part of a character. Without `controls`, a control token has none."""
        size = -llama_cpp.llama_token_to_piece(self.handle, llama_cpp.llama_token(token), b"", 0, 0, controls)
        buffer = ctypes.create_string_buffer(size)
        llama_cpp.llama_token_to_piece(self.handle, llama_cpp.llama_token(token), buffer, size, 0, controls)
        return buffer.raw

    def ends_reply(self, token: int) -> bool:
        return bool(llama_cpp.llama_vocab_is_eog(self.handle, token))

    def _tokenize(self, text: str) -> list[int]:
        data = text.encode(errors="replace")
        room = len(data) + 4  # at worst a token for each byte, and those of a leading space
        tokens = (llama_cpp.llama_token * room)()
        count = llama_cpp.llama_tokenize(self.handle, data, len(data), tokens, room, False, False)
        if count < 0:
            tokens = (llama_cpp.llama_token * -count)()
            count = llama_cpp.llama_tokenize(self.handle, data, len(data), tokens, -count, False, False)
        return tokens[:count]

    def _name(self, token: int) -> str:
        return llama_cpp.llama_vocab_get_text(self.handle, token).decode(errors="replace") if token >= 0 else ""

    def _has(self, token: int, attribute: int) -> bool:
        return bool(llama_cpp.llama_vocab_get_attr(self.handle, token) & attribute)


def _any_of(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
