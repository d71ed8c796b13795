"""A person at /play, without a browser."""

import secrets


class Player:
    def __init__(self, visit, contract="", opponent="greedy"):
        self.visit, self.id = visit, secrets.token_hex(12)
        self.form = {"game": self.id, "contract": contract, "opponent": opponent}
        self.started = visit.post("/play", data=self.form)

    def send(self, do, **query):
        return self.visit.post(f"/api/play/{self.id}", params={"do": do, **query})

    def ask(self, do="look", **query):
        answer = self.send(do, **query)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def move(self, state, move=None):
        """By default the first that is legal, or on to the next hand."""
        return self.ask("move", turn=state["turn"], move=move or [*state["legal"], "next"][0])
