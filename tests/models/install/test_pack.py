"""Model packs: made from one models folder, and installed into an empty one."""

import errno
import hashlib
import json
import os
import shutil
import socket
from pathlib import Path
from threading import Event
from types import SimpleNamespace
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import psutil
import pytest

from deskmate import DeskmateError
from deskmate.app import App
from deskmate.models.pack import packer
from deskmate.models.pack.contents import CHAT, NOTE, TABLE
from deskmate_models import ModelError, Stopped
from deskmate_models.install import folder as shelving
from deskmate_models.remote import tokens
from tests.models.install.test_manager import deskmate
from tests.models.remote import test_remote_tokens

GGUF = b"GGUF" + bytes(range(256)) * 8
ENCODER = {"config.json": b"{}", "model.safetensors": b"weights", "1_Pooling/config.json": b"{}"}
NAMES = {
    "chat": "owner/model/model.gguf",
    "embedding": "e5-small-v2",
    "reranker": "owner/ranker",
    "speech": "whisper-tiny",
}


@pytest.fixture
def app(hub):
    hub.files = {"model.gguf": GGUF} | ENCODER
    with App() as opened:
        for role, name in NAMES.items():
            opened.models.switch(role, name)
        yield opened


@pytest.fixture
def pack(app, tmp_path):
    app.models.pack(path := tmp_path / "我的.pack")
    return path


@pytest.fixture
def travel(tmp_path, monkeypatch):
    """To another computer, whose models folder is returned."""

    def travel():
        monkeypatch.setenv("DESKMATE_HOME", str(tmp_path / "far" / "home"))
        monkeypatch.setenv("DESKMATE_MODELS", str(tmp_path / "far" / "models"))
        return tmp_path / "far" / "models"

    return travel


@pytest.fixture
def refused(pack, travel):
    def refused(cause):
        folder = travel()
        with App() as far, pytest.raises(DeskmateError, match=cause) as raised:
            far.models.unpack(pack)
        assert str(pack) in str(raised.value)
        assert held(folder) == [] and far.settings.read().chat_model == ""

    return refused


def held(folder):
    return [file for file in folder.rglob("*") if file.is_file() and file.suffix != ".lock"]


def alter(pack, files=(), *, listed=True, **values):
    """With `listed`, the checksums are made to agree."""
    with ZipFile(pack) as archive:
        inside = {name: archive.read(name) for name in archive.namelist()} | dict(files)
    note = json.loads(inside.pop(NOTE)) | values
    inside = {name: data for name, data in inside.items() if data is not None}
    if listed:
        note["sha256"] = {name: hashlib.sha256(data).hexdigest() for name, data in inside.items()}
    with ZipFile(pack, "w") as archive:
        for name, data in (inside | {NOTE: json.dumps(note)}).items():
            archive.writestr(name, data)


def test_the_commands_carry_the_models_over_with_no_network(app, hub, tmp_path, travel):
    deskmate("models", "pack", str(tmp_path / "models.pack"))
    travel()
    hub.requests.clear()
    deskmate("offline", "on")
    rows = map(json.loads, deskmate("models", "unpack", str(tmp_path / "models.pack"), "--json").splitlines())
    assert {row["role"]: row["name"] for row in rows} == NAMES
    with App() as far:
        assert far.models.ready()
        verdicts = [far.models.verify(*model) for model in NAMES.items()]
    assert all(verdict.checked and not verdict.faults for verdict in verdicts)
    assert hub.requests == []


def test_a_pack_of_the_first_format_opens_and_can_be_passed_on(pack, travel, tmp_path):
    three = {role: name for role, name in NAMES.items() if role != "speech"}
    alter(pack, {f"speech/{name}": None for name in ENCODER}, version=1, models=three)
    travel()
    with App() as far:
        far.settings.change(offline=True)
        assert {model.role: model.name for model in far.models.unpack(pack)} == three
        assert far.models.ready()
        assert [model.role for model in far.models.pack(tmp_path / "on.pack")] == list(three)


def test_own_and_converted_models_travel_without_their_paths(app, tmp_path, travel, monkeypatch):
    (llama := tmp_path / "private" / "我的 llama").mkdir(parents=True)
    (llama / "model.safetensors").touch()
    monkeypatch.setattr(shelving, "convert", lambda name, source, target, report: target.write_bytes(GGUF))
    (encoder := llama.with_name("encoder")).mkdir()
    (encoder / "config.json").write_text(json.dumps({"_name_or_path": str(encoder), "hidden_size": 4}))
    (encoder / "model.safetensors").symlink_to(llama / "model.safetensors")
    for name in ("modeling.py", "pytorch_model.bin", "README.md"):
        (encoder / name).write_text(str(encoder))
    app.models.switch("chat", str(llama))
    app.models.switch("embedding", str(encoder))
    app.models.pack(pack := tmp_path / "own.pack")
    assert b"private" not in pack.read_bytes()

    folder = travel()
    monkeypatch.setattr(socket, "socket", None)
    with App() as far:
        chat, embedder, *_ = far.models.unpack(pack)
        assert (chat.name[:14], chat.source, chat.in_use, far.models.ready()) == (
            "pack:我的-llama-",
            "pack",
            True,
            True,
        )
        assert json.loads(next(folder.glob("embedding/*/config.json")).read_bytes()) == {"hidden_size": 4}
        assert [model.name for model in far.models.pack(tmp_path / "on.pack")][:2] == [chat.name, embedder.name]
        with pytest.raises(ModelError, match="models unpack"):
            far.models.download("chat", chat.name, again=True)


def test_the_token_table_goes_along(app, tmp_path, travel, monkeypatch):
    monkeypatch.setattr(tokens, "TABLE_SHA256", hashlib.sha256(test_remote_tokens.TABLE).hexdigest())
    tokens.table_path().parent.mkdir()
    tokens.table_path().write_bytes(test_remote_tokens.TABLE)
    app.models.pack(tmp_path / "models.pack")
    travel()
    assert not tokens.has_table()
    app.models.unpack(tmp_path / "models.pack")
    assert tokens.has_table()


def test_a_damaged_model_is_not_packed_and_is_mended_by_a_pack(app, pack, models_dir):
    chat, ranker = next(models_dir.glob("chat/*")), next(models_dir.glob("reranker/*"))
    chat.write_bytes(GGUF[:-1])
    with pytest.raises(DeskmateError, match="has changed since it was installed"):
        app.models.pack(pack)
    untouched = ranker.stat().st_ino
    app.models.unpack(pack)
    assert (chat.read_bytes(), ranker.stat().st_ino) == (GGUF, untouched)


def test_a_model_with_no_place_keeps_the_others_out_too(pack, travel, tmp_path):
    (folder := travel()).mkdir(parents=True)
    (folder / "reranker").symlink_to(tmp_path / "unplugged")
    with App() as far, pytest.raises(DeskmateError, match="reranker: File exists"):
        far.models.unpack(pack)
    assert held(folder) == []


def test_a_model_that_cannot_be_replaced_stays(app, pack, models_dir, monkeypatch):
    def replace(path, target, real=Path.replace):
        if path.name == "model.gguf":
            raise OSError(errno.EIO, "Input/output error")
        return real(path, target)

    (chat := next(models_dir.glob("chat/*"))).write_bytes(GGUF + b"!")
    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises(DeskmateError, match="Input/output error"):
        app.models.unpack(pack)
    assert chat.read_bytes() == GGUF + b"!"


def test_weights_that_are_a_pickle_are_not_packed(app, tmp_path):
    (tmp_path / "old").mkdir()
    for name in ("config.json", "pytorch_model.bin"):
        (tmp_path / "old" / name).write_text("{}")
    app.models.switch("reranker", str(tmp_path / "old"))
    with pytest.raises(DeskmateError, match="safetensors"):
        app.models.pack(tmp_path / "models.pack")


@pytest.mark.parametrize("keep", [100, 2000, -1])
def test_a_cut_pack_is_refused(pack, refused, keep):
    pack.write_bytes(pack.read_bytes()[:keep])
    refused("cut short")


def test_a_changed_byte_is_refused_or_changes_nothing(pack, travel):
    sound, folder = pack.read_bytes(), travel()
    with App() as far:
        far.models.unpack(pack)
        whole = {file: file.read_bytes() for file in held(folder)}
        for place in [*range(0, len(sound), 149), *range(len(sound) - 22, len(sound), 2)]:
            shutil.rmtree(folder, ignore_errors=True)
            pack.write_bytes(sound[:place] + bytes([sound[place] ^ 0xFF]) + sound[place + 1 :])
            try:
                far.models.unpack(pack)
            except DeskmateError as error:
                assert "Nothing was installed" in str(error) and held(folder) == []
            else:  # such as the date of an entry
                assert {file: file.read_bytes() for file in held(folder)} == whole


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"files": {"reranker/model.safetensors": b"other"}, "listed": False}, "wrong checksum"),
        ({"files": {"reranker/vocab.txt": b"more"}, "listed": False}, "not the ones that it lists"),
        ({"files": {"reranker/model.safetensors": None}}, "no reranker model"),
        ({"files": {"speech/model.safetensors": None}}, "no speech model"),
        ({"files": {CHAT: b"other"}}, "not a GGUF"),
        ({"files": {TABLE: b"other"}}, "not tiktoken's table"),
        ({"version": 3, "models": "of another shape"}, "newer Deskmate"),
        ({"version": "one"}, "cannot be read"),
        ({"models": NAMES | {"chat": "/tmp/model.gguf"}}, "altered"),
        ({"models": NAMES | {"chat": "a/b/../../../model.gguf"}}, "altered"),
        ({"models": NAMES | {"chat": "e5-small-v2"}}, "altered"),
    ],
)
def test_an_altered_pack_is_refused(pack, refused, change, cause):
    alter(pack, **change)
    refused(cause)


@pytest.mark.parametrize(
    "name",
    [
        "../out.json",
        "embedding/../../../out.json",
        r"embedding/..\..\out.json",
        "embedding/C:out.json",
        "C:/out.json",
        "embedding//out.json",
        "embedding/nul.json",
        "embedding/modeling.py",
        "embedding/pytorch_model.bin",
    ],
)
def test_a_file_outside_its_folder_or_of_another_kind_is_refused(pack, refused, tmp_path, name):
    alter(pack, {name: b"{}"})
    refused("does not belong")
    assert not list(tmp_path.rglob("out.json"))


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("modules.json", [{"path": "", "type": "modeling.Custom"}]),
        ("model.safetensors.index.json", {"weight_map": {"weight": "spiece.model"}}),
        ("sentence_bert_config.json", {"model_args": {"weights_only": False}}),
        ("config.json", {"sentence_transformers": {"activation_fn": "torch.utils.collect_env.main"}}),
    ],
)
def test_settings_that_ask_for_code_or_a_pickle_are_refused(pack, refused, name, settings):
    alter(pack, {f"embedding/{name}": json.dumps(settings).encode()})
    refused("code to be run or a pickle")


def test_a_link_becomes_a_plain_file(pack, travel):
    alter(pack, {"embedding/vocab.txt": b"../../.."})
    with ZipFile(pack) as archive:
        inside = {name: archive.read(name) for name in archive.namelist()}
    with ZipFile(pack, "w") as archive:
        for name, data in inside.items():
            (link := ZipInfo(name)).external_attr = 0o120777 << 16
            archive.writestr(link, data)
    folder = travel()
    with App() as far:
        far.models.unpack(pack)
    assert held(folder) and not any(file.is_symlink() for file in folder.rglob("*"))


def test_another_file_is_refused(pack, refused):
    pack.write_bytes(GGUF)
    refused("not a Deskmate model pack")
    with ZipFile(pack, "w", ZIP_DEFLATED) as archive:
        archive.writestr("holiday.jpg", b"")
    refused("not a Deskmate model pack")


def test_a_cancelled_pack_leaves_nothing(app, pack, tmp_path, travel):
    stop, before = Event(), pack.read_bytes()
    with pytest.raises(Stopped):
        app.models.pack(pack, lambda progress: stop.set(), stop)
    assert (pack.read_bytes(), list(tmp_path.glob(".*.part"))) == (before, [])
    folder, stop = travel(), Event()
    with pytest.raises(Stopped):
        app.models.unpack(pack, lambda progress: stop.set(), stop)
    assert held(folder) == []


@pytest.mark.parametrize("foreseen", [True, False])
def test_a_full_disk_is_named(app, pack, refused, monkeypatch, foreseen):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    if foreseen:
        monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=100))
    else:
        monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(DeskmateError, match="less room"):
        app.models.pack(pack)
    refused("less room")


def test_a_fat32_stick_is_named_before_anything_is_written(app, tmp_path, monkeypatch):
    drives = [SimpleNamespace(mountpoint=str(at), fstype=kind) for at, kind in (("/", "ext4"), (tmp_path, "vfat"))]
    monkeypatch.setattr(psutil, "disk_partitions", lambda: drives)
    app.models.pack(tmp_path / "small.pack")
    monkeypatch.setattr(packer, "FAT_LIMIT", 1000)
    with pytest.raises(DeskmateError, match="FAT32 stops at 4 GB"):
        app.models.pack(tmp_path / "large.pack", pytest.fail)


def test_with_no_network_a_missing_model_points_to_a_pack(app, hub):
    hub.shutdown()
    hub.server_close()
    with pytest.raises(ModelError, match="models unpack"):
        app.models.download("chat", "owner/other")
    app.settings.change(offline=True)
    with pytest.raises(DeskmateError, match="model pack"):
        app.models.download("chat", "owner/other")
