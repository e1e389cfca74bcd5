"""A loopback model for tests, which remembers what it was asked."""

import pytest

from studies.loopback_model import completion, serving

KEY = "sk-test-4f9a71c2d8e0b6a5"


def fair(request):
    """A judge whose verdict depends on the material alone."""
    material = request.material
    if "criterion" in material:
        return completion({"reasoning": "Looked.", "met": material["criterion"] in material["answer"]})
    right = "statement" in material or material["gold_answer"] in material["answer"]
    return completion({"reasoning": f"Read {material['question']}", "score": 5 if right else 1})


class Model:
    def __init__(self):
        self.requests, self.reply, self.url = [], fair, None

    def behave(self, request):
        self.requests.append(request)
        return self.reply(request)

    def judge(self, **settings):
        return {"kind": "chat", "model": "judge", "base_url": self.url, "api_key_env": "JUDGE_API_KEY", **settings}


@pytest.fixture
def model(monkeypatch):
    monkeypatch.setenv("JUDGE_API_KEY", KEY)
    monkeypatch.setattr("proofboard.observers.endpoint.FIRST_WAIT", 0.002)
    model = Model()
    with serving(model.behave) as server:
        model.url = server.url
        yield model
