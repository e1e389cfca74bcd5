from studies.loopback_model import completion


def test_a_setting_may_be_a_mapping_or_a_dotted_key(board, model):
    board.reports(contamination={"answer": 0.8})
    model.reply = lambda request: completion("No idea.")
    settings = ["--set", "extra_body={top_k: 5}", "--set", "extra_body.seed=7"]
    assert board.run("probe", "b", "--model", "m", "--base-url", model.url, *settings).status == 0
    assert {(request.body["top_k"], request.body["seed"]) for request in model.requests} == {(5, 7)}
