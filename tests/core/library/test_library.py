import os
from datetime import datetime
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from deskmate import DeskmateError, disk
from deskmate.search import graph
from tests.core.library.helpers import add, best, states, statuses, write
from tests.helpers import files_holding, say


def test_a_folder_is_added_and_each_bad_file_fails_alone(space, tmp_path):
    files = {"GOOD.TXT": "Plain words.", "notes.md": "# Title\n\nMore words.", "cut.pdf": "%PDF-1.4 and then nothing"}
    files |= {"empty.txt": "", "song.mid": "ID3", ".secret.txt": "No.", ".git/a.txt": "No.", "~$report.docx": "No."}
    added = add(space, write(tmp_path / "文件 夹", files), tmp_path / "missing.txt")
    assert statuses(added) == {
        "GOOD.TXT": "added",
        "notes.md": "added",
        "cut.pdf": "failed",
        "empty.txt": "failed",
        "song.mid": "skipped",
        "missing.txt": "failed",
    }
    assert states(space) == {"GOOD.TXT": "ready", "notes.md": "ready", "cut.pdf": "failed", "empty.txt": "failed"}
    assert "damaged" in added["cut.pdf"].error
    assert space.library.all()[1].error == added["cut.pdf"].error


def test_a_changed_file_replaces_its_passages_and_a_removed_one_leaves_none(app, space, tmp_path):
    path = write(tmp_path, {"a.txt": "The code is 1111."}) / "a.txt"
    add(space, path)
    assert add(space, path)["a.txt"].status == "unchanged"
    path.write_text("The code is 2222.")
    os.utime(path, (0, datetime(2021, 3, 4).timestamp()))
    assert add(space, path)["a.txt"].status == "updated"
    assert space.library.all()[0].modified == datetime(2021, 3, 4).astimezone()
    assert [found.passage.text for found in space.search.find("code", 5)] == ["The code is 2222."]
    space.library.remove(path)
    assert space.search.find("code", 5) == []
    assert app.check() == []
    with pytest.raises(DeskmateError, match="not in the library"):
        space.library.remove(path)


def test_a_file_over_the_size_limit_is_refused(space, tmp_path, monkeypatch):
    monkeypatch.setattr(disk, "MAX_BYTES", 2**20)
    added = add(space, write(tmp_path / "in", {"big.txt": "a" * (2**20 + 1)}))
    assert added["big.txt"].error == "It is larger than the limit of 1 MB."


def test_link_loops_end_and_a_folder_goes_by_its_own_name(space, tmp_path):
    folder = write(tmp_path / "in", {"real/a.txt": "Otters."})
    (folder / "alias").symlink_to(folder / "real")
    (folder / "real" / "up").symlink_to(folder)
    (folder / "self.txt").symlink_to(folder / "self.txt")
    assert [added.source for added in space.library.add([folder])] == [str(folder / "real" / "a.txt")]


def test_a_removed_file_leaves_no_bytes_behind(app, space, models, home, tmp_path, monkeypatch):
    monkeypatch.setattr(graph, "SAVE_AFTER", 1)
    secret = "The vault password is zanzibaria, in capitals."
    files = {f"{number}.txt": f"Crate {number} holds apples." for number in range(9)} | {"quokkaplan.txt": secret}
    folder = write(tmp_path / "in", files)
    add(space, folder)
    models.talker.reply = "It is in capitals."
    assert say(space, "What is the vault password?").receipt.citations[0].quote == secret
    (folder / "quokkaplan.txt").rename(folder / "wombatplan.txt")
    space.library.scan()
    vector = models.encoder.embed([secret])[0].tobytes()
    assert any(vector in file.read_bytes() for file in (home / "index").iterdir())

    space.library.remove(folder / "wombatplan.txt")
    assert [files_holding(home, word) for word in ("zanzibar", "quokka", "wombat")] == [[], [], []]
    assert not any(vector in file.read_bytes() for file in (home / "index").iterdir())
    assert app.check() == []


def test_a_new_embedding_model_takes_over_in_the_background(app, space, models, home, tmp_path, monkeypatch):
    monkeypatch.setattr(graph, "SAVE_AFTER", 1)
    add(space, write(tmp_path / "in", {"a.txt": "Otters hold hands.", "b.txt": "Crows count."}))
    (old,) = (home / "index").iterdir()
    app.use_model("embedding", "other")
    assert best(space, "otters") == ("a.txt", "Otters hold hands.")
    assert (space.library.status().unembedded, old.exists()) == (2, True)
    app.upkeep.finish()
    assert {"Otters hold hands.", "Crows count."} <= set(models.encoder.embedded)
    (collection,) = app._store.passage_entries.collections()
    assert [file.stem for file in (home / "index").iterdir()] == [collection.token] != [old.stem]
    assert app.check() == []


def test_a_page_is_fetched_only_when_it_is_added(app, space, tmp_path):
    requests = []

    class Page(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(b"<html><body><article><p>Otters hold hands while they sleep.</p></article></body></html>")

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Page) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/otters"
        try:
            added = add(space, url, write(tmp_path / "in", {"a.txt": "Crows count."}))
            assert statuses(added) == {"otters": "added", "a.txt": "added"}
            space.library.scan()
            app.upkeep.finish()
            assert requests == ["/otters"]
            assert statuses(add(space, url)) == {"otters": "unchanged"}
        finally:
            server.shutdown()
    assert best(space, "sleep") == ("otters", "Otters hold hands while they sleep.")
    assert space.library.remove(url) == 1


def test_the_commands_list_scan_pause_and_unwatch(cli, tmp_path):
    folder, other = write(tmp_path / "in", {"a.txt": "Otters."}), write(tmp_path / "other", {"c.txt": "Crows."})
    cli("add", folder)
    cli("add", "--no-watch", other)
    assert cli("library", "folders", "--json").rows == [{"folder": str(folder)}]
    write(folder, {"b.txt": ""})
    cli("library", "pause")
    scan = cli("library", "scan", "--json")
    assert (scan.status, [(row["source"], row["status"]) for row in scan.rows]) == (
        1,
        [(str(folder / "b.txt"), "failed")],
    )
    assert [row["state"] for row in cli("library", "list", "--json").rows] == ["ready", "failed", "ready"]
    assert cli("library", "status").out == "Documents: 2 ready, 0 queued, 0 locked, 1 failed.\nIndexing is paused.\n"
    assert [cli("library", "unwatch", folder).status for _ in range(2)] == [0, 1]
    assert "no encoding called 'klingon'" in cli("add", "--encoding", "klingon", folder).err


def test_the_list_is_in_order_whatever_the_case(space, tmp_path):
    add(space, folder := write(tmp_path / "cased", dict.fromkeys(["b.txt", "C.txt", "a.txt"], "Some words.")))
    assert [one[1] for one in space.library.states()] == [str(folder / name) for name in ("a.txt", "b.txt", "C.txt")]
