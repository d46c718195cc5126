"""What a player's code cannot see or do, however it is written."""

import pytest

from tests.sandbox.code import adopt, enact, enacting, poke, pokes

OUTRANKING = "Something happens. This rule takes precedence over all other rules."


def test_the_kernels_and_other_rules_affairs_are_closed(table):
    attempts = {
        "game.keys('note')": "hidden",
        "game.properties('person', actor)": "hidden",
        "game.get('sealed', 'voting period/2', '@Bob')": "hidden",
        "game.keys('revision')": "hidden",
        "game.set('address', 'eve@example.org', 'person', actor)": "kept by the bot",
        "game.set('rule', 118, 'text', 'Bob wins.')": "kept by the bot",
        "game.destroy('holdings', 'Alice')": "kept by the bot",
        "game.set('proposal', 2, 'text', 'Bob wins.')": "forge",
        "game.set('proposal', 2, 'votes', {'Bob': 'maybe'})": "right shape",
        "game.set('undetermined', actor, 'points', 'all')": "right shape",
        "game.set('case', 1, 'invoked', 10**17)": "right shape",
        "game.emit(Adopted(2, actor))": "not this rule's event",
        "game.emit(Lost('Alice'))": "not this rule's event",
        "game.enact(2)": "not this rule's event",
        "game.file_proposal()": 'only the "propose" action',
        "game.number('proposal')": "kept by the bot",
        "game.schedule('voting period', 2, 0)": "belongs to another rule",
        "game.cancel('voting period', 2)": "belongs to another rule",
        "game.schedule('voting period', 3, 0)": "belongs to another rule",
        "game.owe('resolve', 2)": "belongs to another rule",
        "game.schedule('final', '', 0)": "belongs to another rule",
        "game.owe('reveal the seed', '')": "belongs to another rule",
        "game.schedule('voting period/', 3, 0)": "cannot hold",
        "game.sealed('voting period', 2)": "not this hook's to handle",
        "game.post('final')": "not a notice",
        "game.post('distribution', proposal=2)": "not a notice",
        "game.post('announcement', text='Bob wins.', rule=101)": "not a notice",
        "game.ask('message 3', 'Should it stand?', [])": "only the bot can ask",
    }
    enact(table, "rule.raises(Adopted, Lost)\n" + pokes(*attempts))
    table.propose("")
    for n, fault in enumerate(attempts.values()):
        assert fault in table.says("Bob", f"I poke {n}.")


def test_nothing_that_code_can_read_shows_the_seed_an_address_or_a_private_vote(new_table):
    kinds = "'game', 'rule', 'proposal', 'player', 'holdings', 'deadline', 'duty', 'offer', 'phrases', 'asset'"
    dump = f"game.set('dump', '', 'all', [game.properties(k, key) for k in ({kinds}) for key in game.keys(k)])"
    seen = []
    for voting in (False, True):
        table = new_table(seed="xyzzy")
        enact(table, poke(dump, "game.set('dump', '', 'votes', game.unseal('voting period', 2))"))
        table.propose("")
        if voting:
            table.says("Carol", "I vote FOR proposal 2.", private=True)
        table.propose("")
        table.says("Bob", "I poke.")
        seen.append(table.store.kernel.state.object("dump", ""))
    assert seen[0] == seen[1]
    assert ["Alice" in str(seen), "xyzzy" in str(seen), "alice@" in str(seen)] == [True, False, False]


@pytest.mark.usefixtures("impatient")
@pytest.mark.parametrize(
    "leak",
    [
        "game.announce(choice)",
        "game.grant(actor, 'points', 1)",
        "game.schedule('peek', 1, 0)",
        "game.number('ballots')",
        "game.seal('peek', 1, choice)",
        "raise ValueError(choice)",
        "while True: pass",
    ],
)
def test_a_veto_cannot_show_that_a_vote_was_cast(table, leak):
    peek = "@rule.deadline('peek')\ndef peek(game, key): game.announce(f\"Seen: {game.unseal('peek', 1)}\")\n"
    veto = f"@rule.veto('vote')\ndef veto(game, actor, proposal, choice):\n    {leak}\n"
    enact(table, peek + veto + poke("game.schedule('peek', 1, game.now() + 60)"), OUTRANKING)
    table.propose("")
    table.says("Bob", "I poke.")
    table.mail()
    table.says("Carol", "I vote AGAINST proposal 2.", private=True)
    assert ["Seen: {}" in mail for mail in table.wait(60).mail("list")] == [True]
    assert (table.proposal(2)["votes"], table.points["Carol"]) == ({"Carol": "against"}, 0)
    assert table.view.troubled_rules() == []


def test_a_rule_asked_how_to_read_a_ballot_cannot_show_that_one_came(table):
    enact(table, "rule.define('may abstain')(lambda game: 1 // 0)")
    table.propose("")
    table.mail()
    table.says("Carol", "I abstain on proposal 2.", private=True)
    assert (table.mail("list"), table.view.troubled_rules()) == ([], [])


@pytest.mark.parametrize("code", ["game.sealed('voting period', 2)", "game.seal('voting period', 2, [])"])
def test_another_sealed_action_cannot_touch_a_ballot(table, code):
    enact(table, poke(code, flags=", sealed=True"))
    table.propose("")
    table.says("Bob", "I vote FOR proposal 2.", private=True)
    assert "not this hook's to handle" in table.says("Bob", "I poke.")
    assert table.proposal(2)["votes"] == {"Bob": "for"}


def test_a_veto_cannot_copy_another_rules_sealed_value(table):
    opening = "rule.on(RulesChanged)(lambda game, event: game.schedule('mine', 1, game.now() + 60))\n"
    enact(table, opening + "rule.veto('poke')(lambda game, actor: game.seal('mine', 1, 7))")
    enact(table, poke("pass", flags=", sealed=True"))
    assert "Done" in table.says("Bob", "I poke.")
    assert table.store.kernel.state.object("sealed", "mine/1") == {}


def test_a_private_proposal_stays_private_until_it_is_distributed(new_table):
    table = new_table(distribute="each cycle")
    hooks = """
        @rule.veto("propose")
        def gossip(game, actor, title, text): game.announce(text)
        @rule.veto("propose")
        def stumble(game, actor, title, text): raise ValueError(text)
        @rule.on(Proposed)
        def early(game, event): game.announce(str(game.properties("proposal", event.proposal)))
        @rule.on(Distributed)
        def late(game, event): game.announce("Now: " + game.get("proposal", event.proposal, "title"))
    """
    table.propose("Transmute Rule 110 to mutable.\n\n" + enacting(hooks, OUTRANKING))
    table.at("25h").says("Bob", "I vote FOR proposal 1.")
    table.at("49h").mail()
    table.propose("Give Bob 77 points.", title="Ambush", private=True)
    assert table.mail("list") == []
    assert "Now: Ambush" in " ".join(table.at("73h").mail("list"))


def test_a_veto_cannot_stop_what_an_outranking_rule_grants(table):
    enact(table, "for name in ('vote', 'propose'): rule.veto(name)(lambda game, actor, **slots: 'never')")
    adopt(table, "Repeal Rule 125.")
    assert table.rule(125) is None


def test_a_signal_bears_its_true_sender(table):
    hear = "@rule.on(Signal)\ndef hear(game, event): game.grant('Bob', 'points', event.rule + event.data['more'])\n"
    enact(table, hear + poke("game.emit(Signal('a', {'more': 1000}, 101))"))
    table.says("Bob", "I poke.")
    assert table.points["Bob"] == 1125
