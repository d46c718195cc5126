"""Rules 121 to 123."""

CALL = 'I invoke judgement on the statement "Points can be negative."'


def test_only_the_judge_judges_in_public_and_once(new_table):
    table = new_table(["Alice", "Bob"])
    table.says("Alice", CALL, private=True)
    assert table.case(1)["judge"] == "Bob"
    assert "Case 1 assigned to Bob" in table.mail("list")[0]
    assert "not the Judge" in table.says("Alice", "I judge case 1 FALSE.")
    assert "Rule 107" in table.says("Bob", "I judge case 1 FALSE.", private=True)
    table.says("Bob", "I judge case 1 TRUE.")
    assert "final" in table.says("Bob", "I judge case 1 DISMISSED.")
    assert table.at("3d").case(1)["verdict"] == "TRUE"
    assert table.points["Bob"] == 0


def test_a_late_judge_is_fined_and_replaced(table):
    table.says("Alice", CALL)
    first = table.case(1)["judge"]
    assert "run out" in table.at("24h1m").says(first, "I judge case 1 TRUE.")
    assert table.points[first] == 0
    table.at("24h5m")
    assert table.points[first] == -10
    assert table.case(1)["judge"] not in (first, "Alice")


def test_a_case_waits_until_somebody_is_eligible(new_table):
    table = new_table(["Alice"])
    table.says("Alice", CALL)
    assert table.at("2d").case(1)["judge"] is None
    table.says("Bob", "I register.")
    assert table.case(1)["judge"] == "Bob"


def test_every_player_but_the_invoker_is_drawn_about_as_often(new_table):
    table = new_table(["Alice", "Bob", "Carol", "Dave"])
    table.says("Alice", "\n\n".join([CALL] * 150))
    judges = [case["judge"] for case in table.state["cases"].values()]
    assert set(judges) == {"Bob", "Carol", "Dave"}
    assert all(30 < judges.count(name) < 70 for name in set(judges))


def test_a_replaced_judge_is_told_that_eir_time_ran_out(table):
    table.says("Alice", 'I invoke judgement on the statement "Bob is late."')
    late = table.case(1)["judge"]
    assert "time for judging Case 1 has run out" in table.at("25h").says(late, "I judge case 1 TRUE.")
