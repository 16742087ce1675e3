import pytest

from deskmate.errors import DeskmateError
from deskmate.library.scope import Scope
from tests.helpers import files_holding

LEASE = Scope(("lease.txt",))


@pytest.fixture
def lease(space, models, tmp_path):
    (tmp_path / "papers").mkdir()
    (path := tmp_path / "papers" / "lease.txt").write_text("The monthly rent is 950 euros. Bicycles go in the cellar.")
    list(space.library.add([path.parent]))
    models.talker.lanes["notes"] = "- The monthly rent is 950 euros, quokka."
    return path


def test_it_is_written_once_unless_more_or_another_is_wanted(space, models, lease):
    first = space.summaries.summarise(LEASE)
    list(space.library.add([lease]))
    second = space.summaries.summarise(Scope((str(lease.parent),)))
    assert (second.points, second.kept, len(models.talker.requests)) == (first.points, True, 1)
    assert not space.summaries.summarise(LEASE, thorough=True).kept
    assert space.summaries.summarise(LEASE).thorough
    assert not space.summaries.summarise(LEASE, again=True).kept


def test_it_follows_a_move(space, lease):
    space.summaries.summarise(LEASE)
    moved = lease.rename(lease.with_name("flat.txt"))
    space.library.scan()
    assert space.summaries.kept(Scope(("flat.txt",))).points[0].citations[0].source == str(moved)


@pytest.mark.parametrize("how", ["changed", "removed", "forgotten"])
def test_it_goes_with_its_text(space, lease, home, how):
    space.summaries.summarise(LEASE)
    assert files_holding(home, "quokka")
    if how == "changed":
        lease.write_text("The monthly rent is now 1,000 euros.")
        list(space.library.add([lease]))
        assert space.summaries.kept(LEASE) is None
        with pytest.raises(DeskmateError, match="have changed"):
            space.summaries.discuss([str(lease)], "Summarise it")
        return
    if how == "removed":
        space.library.remove(lease)
    else:
        loss = space.forgetting.of_text("quokka")
        assert loss.ids("document summary")
        space.forgetting.erase(loss)
    assert not files_holding(home, "quokka")


def test_it_is_not_kept_if_the_file_is_removed_meanwhile(space, models, lease, home):
    models.talker.lanes["notes"] = lambda request: space.library.remove(lease) and "- 房租很贵quokka。"
    with pytest.raises(DeskmateError):
        space.summaries.summarise(LEASE)
    assert not files_holding(home, "quokka")


@pytest.mark.parametrize("marked", [False, True])
def test_a_chat_about_it_holds_it_back_once_its_file_is_local_only(server, space, lease, marked):
    space.summaries.summarise(LEASE)
    conversation = space.summaries.discuss([str(lease)], "Summarise lease.txt")
    if marked:
        space.privacy.mark(lease.parent)
    sent = str(space.chats.preview(conversation, "Thank you very much.").body)
    assert ("quokka" in sent, "lease.txt" in sent) == (not marked, not marked)
