"""Emptying an outbox."""

from take0.online.client import Client
from take0.online.outbox import Outbox, Receipt
from take0.online.posts import Outcome, send


def send_oldest(outbox: Outbox, client: Client) -> Receipt | None:
    """None if nothing waits, or another program is sending. Raises Take0Error if the run has to wait on."""
    with outbox.turn_to_send() as is_our_turn:
        if not is_our_turn or not (names := outbox.waiting()):
            return None
        if post := outbox.read(names[0]):
            return outbox.settle(names[0], post.title, send(client, post))
        return outbox.settle(names[0], "A run", Outcome(refusal="Its file was damaged while it waited."))
