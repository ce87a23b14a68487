import base64
import json

import pytest
from playwright.sync_api import expect

from bjodds import Game, analysis
from bjodds.training import Trainer
from bjodds.web.answers import answer
from tests.training.playing import on_the_felt, steps, value_of
from tests.web.using import DESKTOP, data_of

PLAN = "train?rules=2D+H17+60%25&indices=i18&spread=1:1,2:4,4:8&bet=10&per-hour=100"
SEED = 0
HI_LO = dict(zip(range(1, 11), (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)))


@pytest.fixture(scope="module")
def trainer():
    game = Game.parse("2D H17 60%")
    return Trainer(game, indices="i18", spread="1:1,2:4,4:8", bet=10, per_hour=100)


def give(app, question, given):
    """By touch, once the question is there."""
    page = app.page
    panel = page.locator(".choosing" if question.choices else ".counting")
    expect(panel.locator(".prompt")).to_have_text(question.prompt)
    if question.choices:
        panel.get_by_role("button", name=question.choices[given], exact=True).tap()
        return
    for key in given:
        panel.get_by_role("button", name={"-": "Minus"}.get(key, key), exact=True).tap()
    panel.get_by_role("button", name="Check").tap()


def scored(app, right, asked):
    expect(app.page.locator(".tally")).to_have_text(f"{right} of {asked} right")


def deal_in_a_hurry(app, button):
    """From here on, timers run fifty times as fast."""
    expect(app.page.locator(".dealing")).to_be_visible()
    app.page.evaluate(
        "{ const wait = setTimeout; setTimeout = (run, ms) => wait(run, ms / 50); 0 }"
    )
    app.press(button)


def test_a_whole_shoe_with_known_mistakes_gets_the_right_report(app, trainer):
    """The first question of each skill is missed. The costs of the bet and the play are worked
    out here from the cards on the page.
    """
    page, ramp = app.open(f"{PLAN}&drill=shoe&seed={SEED}").page, trainer.ramp
    deal_in_a_hurry(app, "Deal")
    session, costs, gone = trainer.start("shoe", SEED), {}, []
    while question := session.question:
        gone += [card for scene in session.scenes if scene.lingers for card in on_the_felt(scene)]
        given = question.right
        if question.skill not in costs:
            wrong = {"bet": "80", "play": "double"}
            given = wrong.get(question.skill) or str(int(question.right) + 4)
        give(app, question, given)
        verdict = session.answer(given)
        scored(app, len(session.verdicts) - len(session.mistakes), len(session.verdicts))
        if question.skill not in costs:
            costs[question.skill] = verdict.cost
            if question.skill == "bet":
                [step] = [step for step in ramp.steps if step.count == 0]
                risk = (80**2 - 10**2) * step.variance * ramp.ev / (2 * ramp.variance)
                costs["bet"] = risk - 70 * step.ev
            if question.skill == "play":
                costs["play"] = 80 * loss_of_doubling(page, ramp.counter.game, question.right)
            expect(page.locator(".mistake .price")).to_have_text(
                f"Costs ${costs[question.skill]:.2f}"
            )
            page.locator(".mistake").get_by_role("button", name="Go on").tap()
        if len(session.answers) == 20:
            page.reload()
            deal_in_a_hurry(app, "Go on")

    asked, rounds = len(session.verdicts), sum(v.skill == "bet" for v in session.verdicts)
    report = page.get_by_role("region", name="Report")
    expect(report.locator(".figures b")).to_have_text(
        [f"${100 * sum(costs.values()) / rounds:.2f}", f"{asked - 4} of {asked}"]
    )
    expect(report.locator("tbody td:last-child")).to_have_text(
        [f"${100 * costs[skill] / rounds:.2f}" for skill in ("running", "true", "bet", "play")]
    )
    expect(report.locator(".mistakes .price")).to_have_text(
        [f"${cost:.2f}" for cost in sorted(costs.values(), reverse=True)]
    )
    assert len(gone) >= 62 and app.fits_its_screen()
    app.press("Done")
    expect(page.locator(".weak-spots li")).to_have_count(4)


def loss_of_doubling(page, game, right):
    def cards(place):
        shown = page.locator(f".{place} .playing-card").evaluate_all(
            "cards => cards.map(card => card.dataset.card)"
        )
        return [value_of(card) for card in shown if card]

    hand, [upcard] = cards("own"), cards("dealer")
    running = sum(HI_LO[card] for card in (*hand, upcard))
    values = analysis.CountedGame(game, running_count=running, decks_left=101 / 52).ev(hand, upcard)
    return values[right] - values["double"]


def test_the_running_count_is_drilled_by_keyboard_and_read_out(launch, server, trainer):
    app = launch(server, DESKTOP, color_scheme="dark").open(f"{PLAN}&drill=running&seed=1")
    page, session = app.page, trainer.start("running", 1)
    page.get_by_label("Speed").select_option("Tap to deal")
    page.get_by_label("Cards at a time").select_option("4")
    app.press("Deal")
    run = session.scenes[-1].run
    for first in range(0, len(run), 4):
        shown = page.locator(".run .playing-card")
        expect(shown.first).to_have_attribute("data-card", run[first])
        expect(page.get_by_role("log").locator("p")).to_have_count(first // 4 + 2)
        page.keyboard.press("Space")
    expect(page.get_by_label("Running count?")).to_be_focused()
    page.keyboard.type(f"{int(session.question.right) + 1}\n")
    expect(page.locator(".reason")).to_contain_text("1 too high")
    expect(page.locator(".recount li")).to_have_count(len(run))
    page.keyboard.press("Escape")
    expect(page.get_by_role("region", name="Report")).to_contain_text("0 of 1")


def test_progress_is_kept_exported_and_imported_and_brings_back_weak_spots(launch, server, trainer):
    app = launch(server).open(f"{PLAN}&drill=indices&seed=2")
    question = trainer.start("indices", 2).question
    give(app, question, next(each for each in question.choices if each not in question.accepted))
    scored(app, 0, 1)
    app.press("End the session")
    app.press("Done")
    exported = app.download("Export")
    assert json.loads(exported)["version"] == 1

    other = launch(server).open(PLAN)
    expect(other.page.locator("[data-progress=export]")).to_have_attribute("hidden", "")
    problem, chooser = other.page.locator(".progress .error"), other.page.locator(".progress input")

    def offer(content):
        chooser.set_input_files({"name": "a.json", "mimeType": "text/plain", "buffer": content})

    for content, words in (
        (exported[:-5], "cut short"),
        (exported.replace(b'"version":1', b'"version":2'), "newer bjodds"),
        (exported.replace(b'"asked":1', b'"asked":"x"'), "Session 1 of this progress is damaged"),
    ):
        offer(content)
        expect(problem).to_contain_text(words)
    for content, added in ((exported.decode().encode("utf-16"), "1 new"), (exported, "0 new")):
        offer(content)
        expect(other.page.locator("#toast")).to_contain_text(added)
    expect(other.page.locator(".weak-spots li")).to_have_text([question.spot])
    other.page.get_by_role("button", name="Index plays Hands").tap()
    expect(other.page.locator(".choosing")).to_be_visible()
    assert f"weak={question.spot.replace(' ', '+')}:1.0" in other.address


def test_a_ramp_is_carried_over_and_remembered_and_dealing_can_be_paused(launch, server):
    app = launch(server).open("ramp?rules=2D&spread=1-4&bet=25&system=ko&rounds=500")
    page = app.page
    app.follow("Train with these bets")
    expect(page.get_by_role("button", name="need no true count")).to_be_disabled()
    page.get_by_role("button", name="Running count Keep").tap()
    expect(page.locator(".banner")).to_have_text("New shoe. The count starts at \u22124.")
    page.get_by_label("Speed").select_option("A deck in 10 s")
    app.press("Deal")
    page.keyboard.press("Space")
    expect(page.locator(".dealing .prompt")).to_have_text("Paused")
    shown = page.get_by_role("log").text_content()
    page.wait_for_timeout(600)
    assert page.get_by_role("log").text_content() == shown
    deal_in_a_hurry(app, "Go on")
    expect(page.get_by_label("Running count?")).to_be_visible()

    app.open("chart?rules=2D").page.reload()
    app.follow("Train")
    expect(page.locator(".plan")).to_contain_text("Tags of KO")
    expect(page.locator(".ramp-steps dd").last).to_have_text("$100")


def test_progress_that_cannot_be_read_is_never_written_over(launch, server, trainer):
    app = launch(server).open(f"{PLAN}&drill=bets&seed=1")
    newer = '{"format":"bjodds training","version":9,"sessions":[]}'
    app.page.evaluate("text => localStorage.setItem('bjodds.training', text)", newer)
    question = trainer.start("bets", 1).question
    give(app, question, question.right)
    scored(app, 1, 1)
    app.press("End the session")
    expect(app.page.get_by_role("alert")).to_contain_text("not saved")
    assert app.page.evaluate("localStorage.getItem('bjodds.training')") == newer


@pytest.mark.site
def test_a_drill_works_offline(launch, site, trainer):
    app = launch(site).open("chart")
    expect(app.page.locator("#offline")).to_contain_text("offline")
    app.page.context.set_offline(True)
    app.open(f"{PLAN}&drill=true&seed=1").page.reload()
    for asked, (_, question) in enumerate(list(steps(trainer.start("true", 1)))[:3], 1):
        give(app, question, question.right)
        scored(app, asked, asked)


def test_a_persons_own_indices_are_trained():
    file = b"hand,upcard,at_or_above,below,index\nhard 14,10,stand,hit,5\n"
    own = f"train?rules=2D&index-file=mine.csv:{base64.urlsafe_b64encode(file).decode()}"
    assert "With hard 14 against 10, stand at +5 or more" in answer(own)["html"]
    assert list(data_of(f"{own}&drill=indices&seed=1&answers=hit")["spots"]) == ["hard 14 v 10"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("drill=shoe", "not the seed"),
        ("seed=1", "names no drill"),
        ("drill=bets&seed=1&weak=3", "weak spots"),
        ("drill=bets&seed=1&answers=<b>", "does not answer"),
        ("indices=i18&index-file=a.csv:YQ==", "not both"),
    ],
)
def test_a_broken_address_names_its_cause(options, words):
    assert words in answer(f"train?rules=2D&{options}")["error"]
