"""Trainees, and a record of all that they were shown."""

from functools import cache
from random import Random

from bjodds.training import Trainer
from tests.helpers import game


@cache
def trainer(rules="2D H17 LS", **choices):
    return Trainer(game(rules), **{"indices": "i18+fab4", "bet": 10} | choices)


def perfectly(question):
    return question.right


def at_random(seed):
    luck = Random(seed)
    return lambda question: luck.choice(list(question.choices) or [question.right])


def steps(session, answering=perfectly):
    """Plays it out. Yields the scenes before each question, and the question or None."""
    while True:
        yield session.scenes, session.question
        if not session.question:
            return
        session.answer(answering(session.question))


def played(session, answering=perfectly):
    list(steps(session, answering))
    return session


def on_the_felt(scene):
    spots = [scene.dealer, *scene.others, *scene.own] if scene.dealer else []
    return [*scene.run, *(card for spot in spots for card in spot.cards if card)]


def value_of(card):
    return {"A": 1, "J": 10, "Q": 10, "K": 10}.get(card[:-1]) or int(card[:-1])
