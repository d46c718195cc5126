"""One message can cost only so much work. The clock here is one that each reading moves by a second."""

import os
import signal
from itertools import count
from threading import Timer

import pytest

from nomicbot.engine import budget
from nomicbot.engine.sandbox import allowance, checking, hook_run
from tests.sandbox.code import enact, enacting, poke

CALL = 'I call for judgement on the statement "Point {} is moot."\n'


@pytest.fixture
def slow(monkeypatch):
    ticks = count()
    monkeypatch.setattr(budget, "_clock", lambda: next(ticks))


def test_a_message_stops_when_its_time_is_up_and_replays_alike_on_a_faster_machine(table, slow, monkeypatch):
    table.propose("")
    receipt = table.says("Bob", "".join(map(CALL.format, range(9))) + "I vote FOR proposal 1.")
    assert 0 < len(table.state["cases"]) < 9
    assert "send the rest separately" in receipt
    assert table.proposal(1)["votes"] == {"Bob": "for"}
    monkeypatch.setattr(budget, "_clock", lambda: 0)
    assert table.difference() is None


def test_a_late_message_has_a_budget_and_what_is_recomputed_after_it_has_none(table, monkeypatch, request):
    table.at("2m").says("Carol", "".join(map(CALL.format, range(9))))
    request.getfixturevalue("slow")
    table.says("Bob", "".join(map(CALL.format, range(9))), dated="1m")
    invokers = [case["invoker"] for case in table.state["cases"].values()]
    assert invokers.count("Carol") == 9 > invokers.count("Bob") > 0


def test_a_preview_checks_no_more_code_than_it_has_time_for(table, monkeypatch):
    checked, check = [], checking.check
    monkeypatch.setattr(budget, "_clock", lambda: 2 * len(checked))
    monkeypatch.setattr(checking, "check", lambda source: checked.append(source) or check(source))
    motions = [f"I submit the following proposal:\n{{\n{enacting(f'unseen = {n}')}\n}}" for n in range(9)]
    receipt = table.says("Zed", "Preview\n\nI register.\n\n" + "\n\n".join(motions), private=True)
    assert len(checked) == 3
    assert "ran out of time" in receipt
    assert "would change nothing" not in receipt


def test_each_author_has_eir_own_time_in_a_distribution(new_table, monkeypatch):
    table, checked, check = new_table(distribute="each cycle"), [], checking.check
    monkeypatch.setattr(budget, "_clock", lambda: 3 * len(checked))
    monkeypatch.setattr(checking, "check", lambda source: checked.append(source) or check(source))
    table.propose("\n\n".join(enacting(f"costly = {n}") for n in range(9)))
    table.propose("Repeal Rule 101.", "Bob")
    first, second = table.at("24h").mail("list")[-1].split("Proposal 2 (by Bob)")
    assert ["ran out of time" in first, "ran out of time" in second, "Void" in second] == [True, False, True]


def test_a_sender_who_keeps_using_up_eir_budget_gets_less(table, slow):
    def calls(sender):
        return table.says(sender, "".join(map(CALL.format, range(9)))).count("It is Case")

    first, *_, last = [calls("Bob") for _ in range(15)]
    assert first == calls("Carol") > last == 1
    table.wait(3600)
    assert calls("Bob") == first


@pytest.mark.skipif(not hook_run.workers.CPU_CLOCK, reason="only Linux shows a worker's processor time")
def test_a_paused_sandbox_suspends_no_rule(table, monkeypatch):
    enact(table, poke('game.grant(actor, "points", 1)'))
    converse = hook_run.HookRun._converse

    def paused(self, box, order):
        os.kill(pid := box.worker_pid, signal.SIGSTOP)
        Timer(1.2, os.kill, (pid, signal.SIGCONT)).start()
        return converse(self, box, order)

    monkeypatch.setattr(hook_run.HookRun, "_converse", paused)
    monkeypatch.setattr(allowance, "SECONDS", allowance.SECONDS._replace(most=1))
    table.says("Bob", "I poke.")
    assert [table.points["Bob"], table.rule(125).get("suspended", False)] == [1, False]
