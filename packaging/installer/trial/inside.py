"""Runs in a child process of the frozen program, for what no command can show without a network or a desktop."""

import importlib
import os
import pkgutil

import keyring.backend
import tiktoken

# Imported by name when first needed.
LATE = (
    "hnswlib huggingface_hub.hf_api ijson jsonschema leather lemminflect msoffcrypto networkx openai opencc "
    "anydoc office_oxide pygments.lexers.python python_calamine readline requests secretstorage sentencepiece yaml "
    "youtube_transcript_api ziamath"
)

modules = LATE.split()
for name in "deskmate_models", "deskmate", "deskmate_desktop":
    found = pkgutil.walk_packages(importlib.import_module(name).__path__, f"{name}.")
    modules += [module.name for module in found if not module.name.endswith("__main__")]
for name in modules:
    importlib.import_module(name)

keyring.backend.get_all_keyring()  # loads them, by their entry points
ranks = {bytes([byte]): byte for byte in range(256)} | {b"ab": 256}
RESULT = {
    "modules": len(modules),
    "tokens": tiktoken.Encoding("toy", pat_str=r"\w+", mergeable_ranks=ranks, special_tokens={}).encode("abc"),
    "keyrings": [each.__module__ for each in keyring.backend.KeyringBackend._classes],
    "environment": dict(os.environ),
}
