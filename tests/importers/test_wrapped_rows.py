import json


def test_one_of_several_lists_of_rows_needs_to_be_named(board, tmp_path):
    path = tmp_path / "set.json"
    rows = [{"question": "A?", "label": "Yes"}, {"question": "B?", "label": "No"}]
    path.write_text(json.dumps({"data": rows, "train": rows[:1]}))
    command = ["import", "table", path, "--task", "verdict", "--as", "b@v1"]
    assert "--rows data" in board.refusal(*command)
    assert board.run(*command, "--rows", "data").status == 0
    assert board.standings()["items"] == 2


def test_criteria_on_the_lines_of_one_cell_are_ambiguous(board, tmp_path):
    path = tmp_path / "set.csv"
    path.write_text('id,question,criteria\n1,Why?,"A is so\nB is so"\n')
    command = ["import", "table", path, "--task", "rubric", "--judge", "lexical", "--as", "b@v1"]
    assert "set.csv:2: criteria: is one text of several lines" in board.refusal(*command)
