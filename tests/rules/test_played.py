"""Constructs that no rule of the cookbook uses, each played. The game starts on 5 January 2027."""

import pytest

from tests.rules.playing import play

GAMES = {
    "what a proposal would enact, and one that stays open": (
        """A proposal cannot be adopted if it would enact a rule whose title contains "cat"
        or whose text contains "dog".
        A proposal can be Held. A player can hold a proposal: it becomes Held. A proposal cannot close if it is Held.
        A player can free a proposal: it ceases to be Held. A player can quash a proposal: reject it; close it.
        In case of conflict, this rule prevails.""",
        """Bob: I submit the following proposal: { Enact a rule titled "Cats" reading "Be kind." }
        Bob: I submit the following proposal, titled "Cats": { Enact a rule reading "Be kind." }
        Bob: I submit the following proposal: { After 2 days: enact a rule reading "Be a dog." }
        Bob: I hold proposal 4.
        Bob: I quash proposal 4.
        Alice: I vote FOR 2.
        Alice: I vote FOR 3.
        25 hours pass.
        Now proposal 2 is rejected and proposal 3 is adopted and proposal 4 is open.
        Alice: I vote FOR 4.
        Bob: I free proposal 4.
        1 day passes.
        Now proposal 4 is adopted and Rule 127 does not exist.
        2 days pass.
        Now the text of Rule 127 is "Be a dog.".""",
    ),
    "seconds, and so much for each": (
        """Iron_ore is a currency. Once per cycle a player can mine. A player who mines gains 3 Iron_ore.
        A player can cash in: e gains 2 points for each Iron_ore that e has; e gains 1 point for each other player.
        Every 2 cycles each player with the second most points gains 100 points.""",
        """Bob: I mine.
        Bob: I cash in.
        Carol: I cash in.
        2 days pass.
        Now Alice has 10 points and Bob has 18 points and Carol has 112 points.""",
    ),
    "a case that an effect makes": (
        """Each case has a defendant (a player). Clerk is an office.
        A player cannot be the Clerk if e has been the Clerk.
        A player can accuse another player (the accused): e invokes a case whose statement is "{the accused} cheated";
        set the defendant of that case to the accused; e becomes the Clerk.""",
        """Bob: I accuse Carol.
        Carol: I accuse Alice.
        Bob: I accuse Alice.
        Now the defendant of case 1 is Carol and the defendant of case 3 is Alice and Carol is the Clerk.""",
    ),
    "periods that end, and that have ended": (
        """Shielded is a status. A player can hide: e becomes Shielded until the end of the cycle.
        A player can promise: at the end of the week: e gains 50 points.
        When a player hides, e must promise before the end of the day. Otherwise: e loses 5 points.
        When a cycle starts: each player who has hidden last cycle gains 1 point.""",
        """Bob: I hide.
        Carol: I hide.
        Carol: I promise.
        23 hours pass.
        Now Bob is Shielded and Bob has not hidden yesterday.
        1 hour passes.
        Now Bob is not Shielded and Bob has 6 points and Carol has 11 points and Bob has hidden yesterday.
        1 day passes.
        Now Bob has 6 points and Bob has not hidden yesterday.
        3 days pass.
        Now Carol has 61 points and Carol has promised last week and Carol has not promised last month.""",
    ),
    "picks, roots and medians": (
        """Each player has a mood, which is one of sad, calm and wild, at first sad. An Auction is a kind of thing.
        An Auction can be closed. Whenever a player has at least 12 points, once: e gains 100 points.
        A player can guess a number from 2 to 9 (the guess): set eir mood to a random one of calm and wild;
        set eir points to the square root of (the guess times 25).
        A player can clean a currency: set eir holding of it to 0.""",
        """Bob (refused): I guess 1.
        Bob: I guess 9.
        Now Bob's mood is not sad and Bob has 115 points.
        Bob: I clean points.
        Now the median points of the players is 10 and the median points of the players other than Carol is 5.
        Bob: I guess 9.
        Now Bob has 15 points and the square root of 2 is 1.414213.""",
    ),
    "rules that rules make and guard": (
        """A player can decree some text (the law): enact a rule reading the law.
        A player can transmute a mutable rule, with 1 support: transmute it.
        A proposal cannot be adopted if its rule changes are more than 1.
        When a proposal closes: its author gains (the number of rules that it would repeal) points.""",
        """Bob: I decree "When a cycle starts: Carol gains 1 point."
        Bob: I transmute Rule 126.
        Alice: I support motion 1.
        Bob: I submit the following proposal: { Repeal Rule 123. Repeal Rule 124. }
        Bob: I vote FOR 2.
        25 hours pass.
        Now Rule 126 is immutable and Carol has 11 points and proposal 2 is rejected and Bob has 12 points.""",
    ),
    "a choice of currency": (
        """Wood and Ore are currencies. Each currency has a price, which is a number, at first 2.
        When this rule is enacted: set the price of Ore to 3.
        A player can buy a number (the lot) of a currency (the good) other than points,
        by paying (the lot times the price of the good) points: e gains (the lot) of the good.
        A player can give a number (the lot) of a currency (the good) to another player (the friend),
        by paying the friend (the lot) of the good.
        A player can halve a currency, if e has at least 2 of it: e loses half of eir holding of it.""",
        """Bob: I buy 3 Ore.
        Bob (refused): I buy 1 of Wood.
        Alice (refused): I buy 1 point.
        Bob: I give 1 Ore to Carol.
        Carol (refused): I halve Ore.
        Bob: I halve Ore.
        Now Bob has 1 point and Bob has 1 Ore and Carol has 1 Ore and the number of currencies is 3.""",
    ),
    "several things": (
        """There are 4 Plots. Each Plot has an owner (a player).
        A player can claim some Plots (the land) whose owner is nobody, by paying (the number of the land) points:
        set the owner of the land to em.
        The Order is a list of players. A player can line up some other players (the row): set the Order to the row.
        A player can repeat: e lines up the players other than em.""",
        """Bob: I claim Plots 1, 2 and 4.
        Carol (refused): I claim Plot 3 and Plot 4.
        Carol (refused): I claim Plot 3 and Plot 3.
        Carol: I claim Plot 3.
        Now Bob has 7 points and the number of Plots that Bob owns is 3.
        Bob (refused): I line up Carol and Bob.
        Bob: I line up Carol, then Alice.
        Now item 2 of the Order is Alice and the position of Carol in the Order is 1 and item 3 of the Order is nobody.
        Alice: I repeat.
        Now the position of Carol in the Order is 2 and the position of Alice in the Order is 0.""",
    ),
    "what a leaver was and had": (
        """The Mover is a player, at first Bob. A Deed is a kind of thing. Each Deed has an owner (a player).
        When this rule is enacted: for each player: create a Deed whose owner is em.
        When the Mover leaves: set the Mover to the player after em in the players.
        When a player leaves: e shares all eir points among the players; destroy each Deed that e owns.
        When a Deed is destroyed: each player gains (its number) points.""",
        """Bob: I forfeit.
        Now the Mover is Carol and Alice has 17 points and Deed 2 does not exist and the number of Deeds is 2.
        Bob: I register as Bob.
        Now Bob has 0 points.""",
    ),
    "a suspension": (
        """A player can suspend a rule, once. A player can pause a rule: suspend it for 2 days.
        A player can free a suspended rule: restore it. A player can work: e gains 1 point.""",
        """Bob: I suspend Rule 118.
        Bob: I pause Rule 101.
        Now Rule 118 is suspended and Rule 101 is not suspended.
        Bob: I free Rule 118.
        Bob: I pause Rule 125.
        Bob (refused): I work.
        2 days pass.
        Bob: I work.
        Now there is no suspended rule.""",
    ),
    "revising and extending": (
        """A player can revise an open proposal whose author is em to read some text.
        A player can stall an open proposal: extend the voting on it by 2 days.""",
        """Bob: I submit the following proposal: { Bob gains 50 points. }
        Carol: I vote AGAINST 2.
        Bob: I revise proposal 2 to read "Carol gains 5 points."
        Carol: I vote FOR 2.
        Alice: I stall proposal 2.
        2 days pass.
        Now proposal 2 is open.
        25 hours pass.
        Now Carol has 15 points and Bob has 20 points.""",
    ),
    "what a post says": (
        """When a player posts some text (the words), if the words contains the word "moon": e loses 1 point.
        When a player posts, if e has not posted today: e gains 5 points.""",
        """Bob: What a lovely Moon.
        Bob: Or is it moonlight?
        Carol (privately): The moon.
        Now Bob has 14 points and Carol has 10 points.""",
    ),
    "votes that all have cast, or not": (
        """Whenever each player has voted on an open proposal: close it.
        When a proposal closes: each player who has not voted on it votes against it.""",
        """Bob: I submit the following proposal: { Repeal Rule 124. }
        Bob: I submit the following proposal: { Repeal Rule 123. }
        Alice: I vote FOR 2.
        Bob: I vote FOR 2.
        Carol: I vote FOR 3.
        Now proposal 2 is open and proposal 3 is open.
        Carol: I vote FOR 2.
        Now proposal 2 is not open.
        25 hours pass.
        Now proposal 3 is rejected and the votes AGAINST of proposal 3 are 2.""",
    ),
    "words that a game takes over": (
        """Each proposal has abstainers, which is a list of players.
        A player can abstain on a proposal: add em to its abstainers.
        A proposal is quorate if the number of its abstainers is at least 1. A player can be suspended.
        A player can suspend another player (the offender), if 2 players confirm "e cheated": e gains 1 point.""",
        """Bob: I submit the following proposal: { Repeal Rule 124. }
        Carol: I abstain on proposal 2.
        Now proposal 2 is quorate.
        Carol: I suspend Bob.
        Alice: I confirm motion 1.
        Now Carol has 10 points.
        Bob: I confirm motion 1.
        Now Carol has 11 points.""",
    ),
    "distances and primes": (
        """The Map is a grid of 4 by 4 Fields. Mayor is an office. When this rule is enacted: elect the Mayor.
        The gap of a Field is the difference between its column and its row.
        A player cannot stand for Mayor unless eir points are prime. When a player stands for Mayor: e gains 1 point.
        A player can work: e gains 1 point.""",
        """Now the gap of D1 is 3 and the gap of B3 is 1 and 1 is not prime and 999999999999989 is prime.
        Now 3215031751 is not prime and 2 is prime and 2.5 is not prime and 29 is prime.
        Bob (refused): I stand for Mayor.
        Bob: I work.
        Bob: I stand for Mayor.
        Now Bob has 12 points.""",
    ),
    "arithmetic": (
        "The Pot is a number. A player can work: set the Pot to (17 modulo 5) plus (2 to the power of 10).",
        """Bob: I work.
        Now the Pot is 1026 and (-1 modulo 3) is 2 and (5 modulo 0) is 0 and (2 to the power of -1) is 0.5.""",
    ),
    "a range": (
        """Each player has a Mood, which is a number from 1 to 5.
        A player can cheer a number (the lift): increase eir Mood by the lift minus 3.""",
        """Alice: I cheer 90.
        Bob: I cheer 0.
        Now Alice's Mood is 5 and Bob's Mood is 1 and Carol's Mood is 1.""",
    ),
    "months and dates": (
        """A player can claim, once per month: e gains 1 point. When a month starts: Carol gains 1 point.
        On 20 January 2027 at 06:00: Alice gains 5 points. On 1 January 2027: Alice gains 100 points.""",
        """Bob: I claim.
        13 days pass.
        Now Alice has 10 points and the number of days since 9 January 2027 is 10.
        12 days pass.
        Bob (refused): I claim.
        Now Alice has 15 points and Carol has 10 points and Bob has claimed this month.
        1 day passes.
        Now Carol has 11 points and Bob has not claimed this month and the day of the month is 1.
        Bob: I claim.""",
    ),
    "creation": (
        """A Task is a kind of thing. A Task can be Urgent. Each Task has an owner (a player).
        A player can start: create an Urgent Task whose owner is em. A player can finish a Task: destroy it.
        2 days after a Task is created, if it exists and is Urgent: its owner loses 3 points.""",
        """Alice: I start.
        Bob: I start.
        Alice: I finish Task 1.
        3 days pass.
        Now Alice has 10 points and Bob has 7 points.""",
    ),
    "odds and notice": (
        """A player can beg, by a 3 to 1 vote of the players: e gains 1 point.
        A player can take, with 2 days notice: e gains 5 points.""",
        """Alice: I beg.
        Bob: I support motion 1.
        Carol: I object to motion 1.
        Bob: I beg.
        Carol: I take.
        Alice: I object to motion 3.
        Bob: I object to motion 3.
        25 hours pass.
        Now Alice has 10 points and Bob has 11 points and Carol has 10 points.
        1 day passes.
        Now Carol has 15 points.""",
    ),
    "one ballot cancelled": (
        "A player can silence a player (the voter): cancel the vote of the voter on each open proposal.",
        """Alice: I submit the following proposal: { Repeal Rule 124. }
        Bob (privately): I vote AGAINST proposal 2.
        Carol: I vote FOR proposal 2.
        Alice: I silence Bob.
        25 hours pass.
        Now the votes AGAINST of proposal 2 are 0 and the votes FOR of proposal 2 are 1.""",
    ),
    "chance": (
        """A player can spin: (a) 2 random players gain 1 point; (b) with a 100% chance: e gains 10 points;
        (c) with a 0% chance: e gains 100 points.""",
        """Alice: I spin.
        Now the total points of the players is 42 and the highest points of the players is at most 21.""",
    ),
    "a weighted draw": (
        """Each player has a Luck (a number). When this rule is enacted: set Carol's Luck to 0.5 plus 2.
        A player can spin: 5 times: a random player weighted by Luck gains 1 point.""",
        """Alice: I spin.
        Now Carol has 15 points and the number of (a random player other than Carol weighted by Luck) is 0.""",
    ),
    "a change": (
        """Each player has a Rank (a number). The Tide is a number.
        A player can climb to a number (the height): set eir Rank to the height; set the Tide to 1.
        When a player's Rank changes: e gains 1 point. When the Tide changes: Carol gains 5 points.""",
        """Bob: I climb to 2.
        Bob: I climb to 2.
        Bob: I climb to 3.
        Now Bob has 12 points and Alice has 10 points and Carol has 15 points.""",
    ),
    "all holdings": (
        """Hats are a currency. When this rule is enacted: each player gains 2 Hats.
        A player can yield to another player (the victor): e pays the victor all eir holdings.
        A player can repent: e loses all eir holdings.""",
        """Alice: I yield to Bob.
        Carol: I repent.
        Now Bob has 20 points and Bob has 4 Hats and the total (points plus Hats) of the players is 24.""",
    ),
    "a majority of some": (
        "A player can beg, with the consent of most of the players other than em: e gains 1 point.",
        """Alice: I beg.
        Bob: I support motion 1.
        Now Alice has 10 points.
        Carol: I support motion 1.
        Now Alice has 11 points.""",
    ),
    "one allowance for several verbs, and classes of them": (
        """To labour: nothing happens. A player can dig: e labours. A player can fish: e labours. A player can rest.
        When a player labours: e gains 1 point. When a player acts, if e is Carol: e loses 1 point.
        A player can dig or fish only 2 times per day.""",
        """Bob: I dig.
        Bob: I fish.
        Bob (refused): I dig.
        Carol: I rest.
        Now Bob has 12 points and Carol has 9 points.""",
    ),
    "a pronoun keeps its player": (
        """The Queue is a list of players, at first the players. The Mover is a player, at first Alice.
        When a day ends: remove the first of the Queue from the Queue; add em to the Queue; e gains 1 point.
        When a day ends: the Mover gains 10 points; set the Mover to Bob; e gains 100 points.""",
        """1 day passes.
        Now Alice has 121 points and the last of the Queue is Alice and the number of players in the Queue is 3.""",
    ),
    "a voting period is fixed at distribution": (
        """The voting period of a proposal is 2 hours if its votes FOR are 0, and otherwise 2 days.
        In case of conflict, this rule prevails.""",
        """Alice: I submit the following proposal: { Repeal Rule 124. }
        Bob: I vote FOR proposal 2.
        3 hours pass.
        Now proposal 2 is adopted.""",
    ),
    "the last time": (
        "A player can pray. A player can boast: e gains (the number of days since the last time that e joined) points.",
        """2 days pass.
        Bob: I boast.
        Now Bob has 13 points and the last time that Bob prayed is before the last time that Bob joined.""",
    ),
    "a bar sees no earlier private vote": (
        """A player cannot vote on proposal 3 unless e has voted on proposal 2.
        In case of conflict, this rule prevails.""",
        """Alice: I submit the following proposal: { Repeal Rule 124. }
        Alice: I submit the following proposal: { Repeal Rule 123. }
        Bob (privately): I vote FOR proposal 2.
        Bob (refused): I vote FOR proposal 3.
        Carol: I vote FOR proposal 2.
        Carol: I vote FOR proposal 3.""",
    ),
    "offices as things": (
        """Chair and Clerk are offices. When this rule is enacted: Bob becomes the Chair; Bob becomes the Clerk.
        A player can retire: each office whose holder is em becomes vacant.
        The Chair can call an office: elect it.""",
        """Now the number of vacant offices is 0.
        Bob: I call Clerk.
        Bob: I retire.
        Now there is no Chair and there is no Clerk.
        Carol: I stand for Clerk.
        Carol: I vote for Carol as Clerk.
        25 hours pass.
        Now Carol is the Clerk.""",
    ),
    "a phrase counted, a base and a rate, and several owners": (
        """A player can chant some text (the song):
        e gains (the number of times that "ho ho" occurs in the song) points.
        A player can beg: e gains 10 points plus 1 point for each other player.
        A player can level: set Bob's, Carol's and Alice's points to 1; increase Bob's and Carol's points by 2.""",
        """Bob: I chant "Ho ho ho, and HO  ho".
        Carol: I beg.
        Now Bob has 12 points and Carol has 22 points.
        Bob: I level.
        Now Alice has 1 point and Bob has 3 points and Carol has 3 points.""",
    ),
    "since a stored time": (
        """The Dawn is a time, at first now. Every 12 days: set the Dawn to now.
        A player can nap, if e has not napped since the Dawn: e gains 1 point.""",
        """11 days pass.
        Bob: I nap.
        Bob (refused): I nap.
        2 days pass.
        Bob: I nap.
        Now Bob has 12 points.""",
    ),
    "verbs in quotes, and a name with hyphens": (
        """Each player has a Mood, which is one of Calm and Hemming-and-Hawing, at first Calm.
        A player can "play Rebel's Union": set eir Mood to Hemming-and-Hawing.
        A player can "play Distrib-u-Matic" on another player: that player gains 1 point.
        A player can "lob a duck" into a proposal: e gains 5 points.
        A player can cash a number (the count) "Jackpot 7s": e gains (the count) points.""",
        """Bob: I play Rebel's Union.
        Bob: I play Distrib-u-Matic on Carol.
        Bob: I cash 3 Jackpot 7s.
        Alice: I lob a duck into proposal 1.
        Now Alice has 15 points.
        Now Bob's Mood is Hemming-and-Hawing and Carol has 11 points and Bob has 13 points.""",
    ),
    "the currency that a player has most of": (
        """Red and Blue are currencies. When this rule is enacted: Bob gains 2 Red and 3 Blue.
        A player can dump: e loses 1 of a random currency other than points with the highest (eir holding of it).""",
        """Bob: I dump.
        Now Bob has 2 Red and Bob has 2 Blue and Bob has 10 points.""",
    ),
    "a Judge of last resort": (
        """A player is poor if e has less than 10 points. When this rule is enacted: Bob loses 1 point.
        The Speaker cannot select a poor player for a case if there is a player in its candidates who is not poor.
        In case of conflict, this rule prevails.""",
        """Alice: I invoke judgement on the statement "Snow is white."
        Alice: I invoke judgement on the statement "Coal is black."
        Alice: I invoke judgement on the statement "Grass is green."
        1 hour passes.
        Now the number of cases whose Judge is Carol is 3.""",
    ),
    "two grids, and paths": (
        """The Map is a grid of 3 by 3 Hexes. The Cave is a grid of 3 by 3 Cells. A Hex can be Paved.
        Each player has a Room, which is a Cell, at first A1. A player can pave a Hex: it becomes Paved.""",
        """Now Bob's Room is Cell A1 and Hex A1 is not connected to Hex C3 through the Paved Hexes.
        Bob: I pave Hex B2.
        Now Hex A1 is connected to Hex C3 through the Paved Hexes.""",
    ),
}


@pytest.mark.parametrize("name", GAMES)
def test_a_game(name, new_table):
    text, lines = GAMES[name]
    play(new_table(), text + "\n", lines)


def test_a_condition_on_the_rules_is_looked_at_when_a_rule_of_prose_is_enacted(table):
    more = len(table.state["rules"]) + 2
    table.adopt(f'Enact a rule reading "Whenever the number of rules is at least {more}: Bob gains 7 points."')
    assert table.points["Bob"] == 0
    table.adopt('Enact a rule reading "Be kind."')
    assert table.points["Bob"] == 7
