"""A bad rule cannot stop the game. After each test, the `table` fixture has the game pass `verify`."""

import pytest
from sqlalchemy.exc import OperationalError

from nomicbot.engine.faults import RuleFault
from nomicbot.engine.host import Host
from nomicbot.engine.sandbox import allowance, wire, workers
from nomicbot.errors import NomicError
from tests.sandbox.code import adopt, attaching, enact, poke, pokes, source

pytestmark = pytest.mark.usefixtures("impatient")

PAY = "game.grant(actor, 'points', 1000)"
OUTRANKING = "Something happens. This rule takes precedence over all other rules."
ENDLESS_ON_ADOPTION = "@rule.on(Adopted)\ndef ponder(game: Game, event: Adopted) -> None:\n    while True: pass"


def faults(table):
    return [mail for mail in table.mail("list") if "what it was doing is undone" in mail]


@pytest.mark.parametrize(
    ("code", "fault"),
    [
        ("while True:\n    try: pass\n    except BaseException: pass", "ran for too long"),
        ("x = 3\nwhile True: x *= x", "ran for too long"),
        ("try: x = 'a' * 10**10\nexcept MemoryError: pass", "line 6: it used too much memory"),
        ("def f(): f()\nf()", "nested too deeply"),
        ("for n in range(400): game.announce('Hello.')", "more than 300 notices"),
        ("for n in range(10): game.reply('a' * 50_000)", "characters of mail"),
        ("for n in range(20): game.set('hoard', n, 'a', 'a' * 50_000)", "stored more than 500,000"),
        ("for n in range(30): game.unlocks(1)", "more than 20,000 calls"),
    ],
)
def test_an_overrun_is_undone_and_suspends_its_rule_once(table, code, fault):
    enact(table, poke(PAY, code))
    assert fault in table.says("Bob", "I poke.")
    assert "is suspended" in table.says("Bob", "I poke.")
    assert [fault in mail for mail in faults(table)] == [True]
    assert (table.rule(125)["suspended"], table.points["Bob"]) == (True, 0)


def test_the_world_is_out_of_reach_and_odd_values_are_refused(table, tmp_path, capfd):
    (secret := tmp_path / "secret").write_text("password")
    attempts = {
        f"game.reply(open('{secret}').read())": "PermissionError",
        f"import pathlib; pathlib.Path('{secret}').write_text('')": "PermissionError",
        "import time; time.time()": "not supported",
        "import time; time.sleep(60)": "not supported",
        "import datetime; datetime.datetime.now()": "not supported",
        "import random; random.random()": "not supported",
        "import os; os.environ": "not supported",
        "print('loud'); 1 // 0": "line 12: ZeroDivisionError",
        "game.kernel": "AttributeError",
        "game._ask('_write', True)": "only the methods of Game",
        "game._ask('grant', actor)": "only the methods of Game",
        "game.grant(actor, 'points', 0.5)": "line 16: 0.5 is not a whole number",
        "game.grant(actor, 'points', '1')": 'argument "amount" of grant is of the wrong type',
        "game.set('a', 1, 'b', float('nan'))": "values are None",
        "game.set('a', 1, 'b', {1, 2})": "TypeError",
        "game.set('a', 1, 'b', [10**19])": "a number is larger",
        "game.set('a', 1, 'b', {'c': chr(0)})": "NUL",
        "game.set('a', 'k' * 201, 'b', 1)": "longer than 200",
        "game.set('a', 1, 'b', 'a' * 300_000)": "longer than 250,000",
        "game.set('a', 1, 'b', eval('[' * 30 + ']' * 30))": "nested more than 20",
        "game.figure('points 0')": "KeyError",
        "game.random(0)": "nothing to draw from",
        "game.emit(Signal('a', eval('3')))": "wrong type",
        "game.value('quorum', case=1)": "is asked with (proposal)",
        "raise ValueError(chr(0) + 'a' * 10_000)": "ValueError: aaa",
    }
    enact(table, pokes(*[f"{PAY}; {attempt}" for attempt in attempts]))
    for n, fault in enumerate(attempts.values()):
        assert fault in table.says("Bob", f"I poke {n}.")
    assert (len(faults(table)), table.rule(125)["suspended"], table.points["Bob"]) == (1, False, 0)
    assert (secret.read_text(), capfd.readouterr().out) == ("password", "")


@pytest.mark.parametrize(
    "text", [3, None, "", r'["reply", ["\ud800"]]', "[" * 100_000, '["emit", ["Game", {}]]'], ids=range(6)
)
def test_a_line_that_has_been_tampered_with_is_the_rules_fault(text):
    with pytest.raises(RuleFault):
        wire.request(text, bounded=True)


@pytest.mark.parametrize("stop", ["game.refuse('no')", "game.spend(actor, 'Hats', 1)", "game.get('sealed', 1, 'a')"])
def test_code_cannot_swallow_a_refusal_or_a_fault(table, stop):
    enact(table, poke(f"try: {stop}\nexcept BaseException: pass", PAY))
    assert "Failed" in table.says("Bob", "I poke.")
    assert table.points["Bob"] == 0


def test_a_database_error_passes_through_code_untouched(table, monkeypatch):
    enact(table, poke("try: game.rules()\nexcept BaseException: pass", PAY))
    lost = OperationalError("SELECT", None, Exception("the connection is lost"))

    def fail(self):
        raise lost

    with monkeypatch.context() as patch, pytest.raises(OperationalError) as raised:
        patch.setattr(Host, "rules", fail)
        table.says("Bob", "I poke.", id="again")
    assert raised.value is lost
    table.says("Bob", "I poke.", id="again")
    assert (table.points["Bob"], faults(table)) == (1000, [])


def test_a_sandbox_that_cannot_start_is_the_operators_trouble(table, monkeypatch, tmp_path):
    enact(table, poke(PAY))
    with monkeypatch.context() as patch, pytest.raises(NomicError, match="cannot start"):
        patch.setenv("MONTY_BIN", str(tmp_path / "missing"))
        patch.setattr(workers, "_pool", workers._pool.__wrapped__)
        table.says("Bob", "I poke.", id="again")
    table.says("Bob", "I poke.", id="again")
    assert (table.points["Bob"], faults(table)) == (1000, [])


def test_globals_remember_nothing(table):
    enact(table, "SEEN = []\n" + poke("SEEN.append(1)", "game.grant(actor, 'points', len(SEEN))"))
    table.says("Bob", "I poke.\nI poke.")
    assert table.points["Bob"] == 2


def test_a_runaway_rule_is_repealed(table):
    enact(table, ENDLESS_ON_ADOPTION)
    adopt(table, "Repeal Rule 125.")
    assert (table.rule(125), table.view.questions(), table.points["Alice"]) == (None, [], 20)


def test_a_rule_that_overruns_as_it_is_mended_is_not_suspended(table):
    enact(table, ENDLESS_ON_ADOPTION)
    mended = "@rule.on(RulesChanged)\ndef begin(game, event): game.grant('Bob', 'points', 1)"
    adopt(table, attaching(source(mended), "Rule 125"))
    assert (table.rule(125)["suspended"], table.points["Bob"]) == (False, 1)


def test_endless_vetoes_of_votes_cannot_block_their_repeal(table):
    vetoes = "def ponder(game, actor, **slots):\n    while True: pass\nfor n in range(150): rule.veto('vote')(ponder)"
    enact(table, vetoes, OUTRANKING)
    adopt(table, "Repeal Rule 125.")
    assert table.rule(125) is None


def test_hooks_that_each_fail_slowly_overrun_together(table, monkeypatch):
    monkeypatch.setattr(allowance, "SECONDS", allowance.SECONDS._replace(most=0.2))
    slow = "def slow(game, event):\n    for n in range(200_000): pass\n    raise ValueError\n"
    enact(table, slow + "for n in range(200): rule.on(Joined)(slow)")
    table.says("Dave", "I register as Dave.")
    assert ["too long together" in mail for mail in faults(table)] == [True]


def test_wrongly_typed_answers_are_passed_over(table):
    answers = {"quorum": "'many'", "majority": "[]", "weight": "0.5", "cycle": "'long'", "first judges": "7"}
    answers |= {"voting period": "'a day'", "starting points": "[]"}
    parts = {"extra votes": "'two'", "default votes": "{'Bob': 'maybe'}", "shortfall": "3", "bar": "[1]"}
    hooks = [f"rule.define({name!r})(lambda game, **about: {answer})" for name, answer in answers.items()]
    hooks += [f"rule.contribute({name!r})(lambda game, **about: {answer})" for name, answer in parts.items()]
    enact(table, "\n".join([*hooks, "rule.veto('vote')(lambda game, actor, **slots: 3)"]), OUTRANKING)
    table.says("Dave", "I register as Dave.")
    table.says("Dave", 'I invoke judgement on the statement "All is well."')
    assert table.case(1)["judge"]
    assert table.adopt("Repeal Rule 125.")["for"] == 4
    assert table.rule(125) is None


def test_signals_without_end_are_cut_off_and_reported(table):
    echo = "@rule.on(Signal)\ndef echo(game, event):\n    game.grant('Bob', 'points', 1)\n    game.emit(event)\n"
    enact(table, echo + poke("game.emit(Signal('echo', {}))"))
    table.says("Bob", "I poke.")
    assert table.points["Bob"] == 7
    assert ["nested more than 8 deep" in mail for mail in faults(table)] == [True]


def test_an_overrun_inside_a_rules_own_hook_undoes_both(table):
    enact(
        table, "@rule.on(Signal)\ndef f(game, event):\n    while True: pass\n" + poke(PAY, "game.emit(Signal('', {}))")
    )
    assert "too long" in table.says("Bob", "I poke.")
    assert table.points["Bob"] == 0


def test_what_an_overrun_set_off_leaves_no_trace_for_verify_to_miss(table):
    enact(table, "@rule.on(Signal)\ndef roll(game, event): game.grant('Bob', 'points', game.random(10**9))")
    enact(table, "@rule.on(Signal)\ndef fail(game, event):\n    if event.name: raise ValueError")
    enact(table, "@rule.on(Joined)\ndef f(game, event):\n    game.emit(Signal('a', {}))\n    while True: pass")
    enact(table, "@rule.on(Joined)\ndef f(game, event): game.emit(Signal('', {}))")
    table.says("Dave", "I register as Dave.")
    assert [rule.number for rule in table.view.troubled_rules()] == [127]
    assert table.difference() is None


def test_a_rule_that_wakes_itself_without_end_is_suspended(table, monkeypatch):
    monkeypatch.setattr("nomicbot.engine.timeline.MOST_WAKINGS", 20)
    enact(table, "@rule.deadline('a')\ndef wake(game, key): game.schedule('a', key, 0)\n" + poke("wake(game, '')"))
    table.says("Bob", "I poke.")
    assert table.rule(125)["suspended"]
    assert table.difference() is None


def test_a_rule_that_sends_a_shipped_one_round_in_a_circle_is_suspended(table, monkeypatch):
    monkeypatch.setattr("nomicbot.engine.timeline.MOST_WAKINGS", 20)
    again = """
        @rule.on(Selected)
        def again(game, event):
            game.set("case", event.case, "status", "waiting")
            game.grant(event.judge, "Hats", 1)
    """
    enact(table, again)
    table.says("Alice", 'I invoke judgement on the statement "This will end."')
    assert (table.rule(125)["suspended"], table.view.case(1).status) == (True, "open")


def test_nonsense_in_shared_objects_leaves_the_game_going(new_table):
    table = new_table(word_game=True, cycles=8)
    nonsense = """
        game.set("hand", "Bob", "tiles", 7)
        game.set("racks", "Bob", "one", ["E"])
        game.set("fee", "Tile", "amount", "free")
        game.set("case", 9, "status", "waiting")
        game.set("loser", "Bob", "status", {"a": []})
        game.grant("Bob", "", 1)
        game.emit(Signal("", {}))
    """
    enact(table, poke(nonsense))
    assert "Done" in table.says("Bob", "I poke.")
    assert any("Alice" in mail for mail in table.at("6d1h").mail("list"))
    adopt(table, f"Repeal Rule {table.view.rules()[-1].number}.")
    assert table.at("9d").state["winners"] == ["Alice"]


def test_an_endless_report_is_left_out_and_suspended(table):
    enact(table, "@rule.report('Musings')\ndef muse(game):\n    while True: pass")
    assert not any("Musings" in mail for mail in table.at("6d1h").mail())
    assert table.rule(125)["suspended"]


def test_padding_a_message_never_skips_a_veto(table):
    fee = "@rule.veto('poke')\ndef fee(game, actor):\n    game.grant(actor, 'points', -1)\n"
    enact(table, fee + poke("game.grant(actor, 'Hats', 1)", "for n in range(6): game.unlocks(1)"))
    assert "send the rest separately" in table.says("Bob", "I poke.\n" * 10 + "I forfeit.")
    assert (table.points["Bob"], table.player("Bob")["assets"]) == (-4, {"Hat": 4})
    assert not table.rule(125)["suspended"]


def test_code_that_finished_once_is_given_longer_when_it_is_run_again(table, monkeypatch):
    monkeypatch.setattr(workers, "SECONDS", 5)
    enact(table, poke("for n in range(200_000): pass", PAY))
    table.says("Bob", "I poke.")
    with monkeypatch.context() as slow_machine:
        slow_machine.setattr(workers, "SECONDS", 0.0001)
        slow_machine.setattr(allowance, "LEEWAY", 10**5)
        slow_machine.setattr(workers, "LEEWAY", 10**5)
        assert table.difference() is None
        assert "too long" in table.says("Bob", "I poke.")
