import json
import random
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from deskmate_models import ModelError, Stopped
from deskmate_models.install import DownloadError, Refused, find, install

GGUF = b"GGUF" + random.Random(0).randbytes(2**21)
REPO = "owner/model"


@pytest.fixture
def hub(hub):
    hub.files = {"model.gguf": GGUF, "README.md": b"words"}
    return hub


def interrupt_download():
    def stop(progress):
        raise Stopped

    with pytest.raises(Stopped):
        install("chat", REPO, stop)


@pytest.mark.parametrize("lists_sizes", [True, False])
def test_a_model_is_fetched_once_with_progress(hub, lists_sizes):
    hub.lists_sizes = lists_sizes
    assert find("chat", REPO) is None
    seen = []
    model = install("chat", REPO, seen.append)
    assert model.path.read_bytes() == GGUF
    assert seen[0].done < seen[-1].done == seen[-1].total == len(GGUF)
    assert install("chat", model.name) == find("chat", model.name) == model
    assert (hub.listings, hub.downloads) == (1, [("model.gguf", 0)])


def test_a_download_resumes_after_its_process_dies(hub):
    script = f"import os; from deskmate_models.install import install; install('chat', {REPO!r}, lambda _: os._exit(9))"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    assert find("chat", REPO) is None
    assert install("chat", REPO).path.read_bytes() == GGUF
    assert hub.downloads[-1][1] > 0


def test_dropped_connections_are_continued(hub):
    hub.cut_after = 2**19
    assert install("chat", REPO).path.read_bytes() == GGUF
    assert [start for _, start in hub.downloads] == list(range(0, len(GGUF), 2**19))


def test_a_download_that_gets_nowhere_gives_up(hub):
    hub.cut_after = 0
    with pytest.raises(DownloadError, match="connection"):
        install("chat", REPO)
    assert len(hub.downloads) == 1


def test_a_server_without_ranges_sends_it_all_again(hub):
    interrupt_download()
    hub.serves_ranges = False
    assert install("chat", REPO).path.read_bytes() == GGUF


def test_a_new_revision_is_not_joined_to_the_old(hub):
    interrupt_download()
    hub.revision, hub.files["model.gguf"], hub.lists_sizes = "b" * 40, GGUF[::-1], False
    assert install("chat", REPO).path.read_bytes() == GGUF[::-1]


def test_a_damaged_download_is_thrown_away(hub):
    hub.corrupts = True
    with pytest.raises(DownloadError, match="wrong checksum"):
        install("chat", REPO)
    assert find("chat", REPO) is None
    hub.corrupts = False
    assert install("chat", REPO).path.read_bytes() == GGUF


def test_a_second_process_waits_for_the_first(hub):
    script = f"from deskmate_models.install import install; install('chat', {REPO!r}, lambda p: print(p.label))"
    others = []

    def start_another(progress):
        if not others:
            others.append(subprocess.Popen([sys.executable, "-uc", script], stdout=subprocess.PIPE, text=True))
            assert others[0].stdout.readline().startswith("Waiting for another")

    assert install("chat", REPO, start_another).path.read_bytes() == GGUF
    others[0].communicate()
    assert (others[0].returncode, len(hub.downloads)) == (0, 1)


@pytest.mark.parametrize("status", [401, 403, 404, 500])
def test_a_refusal_is_named_and_not_retried(hub, status):
    hub.status = status
    with pytest.raises(DownloadError, match=f"Could not download {REPO}: .*HTTP {status}") as raised:
        install("chat", REPO)
    assert isinstance(raised.value, Refused) == (status < 500)
    assert hub.listings == 1


def test_offline_means_no_request(hub, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with pytest.raises(DownloadError, match="HF_HUB_OFFLINE"):
        install("chat", REPO)
    assert hub.listings == 0


def test_only_the_needed_files_are_fetched(hub):
    needed = ["config.json", "modules.json", "1_Pooling/config.json", "vocab.txt", "model.safetensors"]
    others = ["README.md", "pytorch_model.bin", "onnx/model.onnx", "onnx/config.json", "code.py", "../outside.json"]
    hub.files = dict.fromkeys(needed + others, b"{}")
    model = install("embedding", "intfloat/e5-small-v2")
    assert (model.name, model.entry.query_prefix) == ("e5-small-v2", "query: ")
    assert {name for name, _ in hub.downloads} == set(needed)
    assert (model.path / "1_Pooling/config.json").is_file()


def test_choosing_among_gguf_files(hub):
    hub.files = {"m-F16.gguf": b"16", "m-Q8_0.gguf": b"8", "m-Q4_K_M.gguf": b"4"}
    assert install("chat", REPO).path.read_bytes() == b"4"
    assert install("chat", f"{REPO}/m-F16.gguf").path.read_bytes() == b"16"
    with pytest.raises(ModelError, match=r"It has: m-F16\.gguf, m-Q8_0"):
        install("chat", f"{REPO}/other.gguf")


@pytest.mark.parametrize(
    ("config", "reason"),
    [
        ({"architectures": ["UnheardOfForCausalLM"]}, "architecture UnheardOfForCausalLM"),
        ({"architectures": ["GPT2LMHeadModel"]}, "no chat template"),
        ([1], "no readable config.json"),
    ],
)
def test_what_cannot_be_converted_is_refused_before_its_weights_are_fetched(hub, config, reason):
    hub.files = {"config.json": json.dumps(config).encode(), "model.safetensors": b"weights", "modeling.py": b""}
    with pytest.raises(ModelError, match=reason):
        install("chat", REPO)
    assert hub.downloads == [("config.json", 0)]


def test_room_is_needed_for_the_download_and_its_conversion(hub, monkeypatch):
    hub.files = {"config.json": b"{}", "model.safetensors": bytes(4 * 10**6)}
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=9 * 10**6))
    with pytest.raises(DownloadError, match="needs 10 MB, and the disk has 9 MB free"):
        install("chat", REPO)
    assert hub.downloads == []


def test_a_model_that_an_earlier_release_converted_is_used_where_it_lies(hub, models_dir):
    (path := models_dir / "chat" / "HuggingFaceTB--SmolLM2-360M-Instruct.gguf").parent.mkdir(parents=True)
    path.write_bytes(GGUF)
    assert (install("chat", "SmolLM2-360M-Instruct").path, hub.requests) == (path, [])


def test_a_local_file_is_used_in_place_under_its_full_path(models_dir, tmp_path, monkeypatch):
    path = tmp_path / "模型.gguf"
    path.write_bytes(GGUF)
    monkeypatch.chdir(tmp_path)
    model = install("chat", path.name)
    assert (model.name, model.path) == (str(path), path)
    assert install("chat", ".") == model
    path.unlink()
    assert find("chat", model.name) is None


@pytest.mark.parametrize(
    ("role", "name", "message"),
    [
        ("chat", "gone/model.gguf", "was not found"),
        ("chat", "", "was not found"),
        ("chat", "notes.txt", "not a GGUF"),
        ("chat", ".", "neither one GGUF file nor safetensors"),
        ("embedding", ".", "no config.json"),
        ("chat", "e5-small-v2", "for the role 'embedding'"),
    ],
)
def test_a_name_that_is_no_model(hub, tmp_path, monkeypatch, role, name, message):
    (tmp_path / "notes.txt").write_text("words")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ModelError, match=message):
        install(role, name)
    assert find(role, name) is None
