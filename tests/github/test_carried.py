"""Pull requests to a version that follows a closed one."""

from boards import claim_rows
from jobs import Hosted, details, entry, read


def test_a_carried_entry_keeps_its_owner_and_a_closed_one_its_files(hub, board):
    board.claims()
    board.run("version", "open", "b")
    hosted = Hosted(hub, board)
    hosted.merged("team", files := entry("mine", claim_rows(wrong=[1])))
    before = board.files()
    for name, text in files.items():
        (board.root / name).parent.mkdir(parents=True, exist_ok=True)
        (board.root / name).write_text(text)
    for command in (["close", "b"], ["new", "b@v2", "--from", "v1"]):
        assert board.run("version", *command).status == 0
    changed = {
        path: data for path, data in board.files().items() if "benchmarks" in path.parts and before.get(path) != data
    }
    hosted.merged("maintainer", {path.relative_to(board.root).as_posix(): data for path, data in changed.items()})

    taking = entry("Mine", to="b/v2")
    assert 'carried from v1, and belongs to the account "team"' in hosted.refusal(hosted.propose("other", taking))
    assert hosted.state(pull := hosted.propose("team", taking)) == "success"
    assert "rank 1 of 1" in read(pull.comments[-1].body)

    assert "b@v1 is closed" in hosted.refusal(hosted.propose("other", entry("late")))
    path = "submissions/b/v1/mine/predictions.json"
    renamed = details("mine", withdrawn=True) | {f"{path}l": None, path: files[f"{path}l"]}
    assert "b@v1 is closed" in hosted.refusal(hosted.propose("team", renamed))
    assert hosted.state(hosted.propose("team", details("mine", withdrawn=True))) == "success"
