"""A game with something of everything, and with markup and addresses wherever a player can put them."""

from nomicbot.web.site import Site
from tests.table import Table

MARKUP = "<img src=x onerror=alert(1)>"
MALLORY = "<i>Mal & 'Co'/.."
SECRET = "marmalade"
SEED = "a-seed-that-is-secret"
FOOTER = "_______________________________________________\nNomic mailing list\nTo unsubscribe: https://example.org/?t=hunter2"


def eventful(folder, private_mail=True):
    """Without `private_mail`, it differs only in what the public may not know."""
    table = Table(folder, players=(), word_game=True, distribute="each cycle", seed=SEED)
    said = []

    def says(name, text, **how):
        table.says(name, text, id=f"{name.lower()}.{len(said)}", **how)
        said.append(text)
        if private_mail:
            table.wait(20).says("Alice", f"status\n\n{SECRET}", private=True, headers={"Subject": SECRET})
        table.wait(40 if private_mail else 60)

    def propose(name, title, text, **how):
        says(name, f'I submit the following proposal, titled "{title}":\n{{\n{text}\n}}', **how)

    for name in ("Alice", "Bob", "Carol", "Dave"):
        says(name, "I register.")
    says("Mallory", "I register.", headers={"From": f'"{MALLORY}" <mallory@example.org>', "Subject": MARKUP})
    propose("Alice", "Bigger Prizes", 'Amend Rule 118 by replacing "10 points" with "15 points".')
    propose("Mallory", MARKUP, f'Enact a rule titled "{MARKUP}" reading "Write to carol@example.org. {MARKUP}"')
    propose("Bob", "No Quorum", "Repeal Rule 114.", private=True)
    propose(
        "Carol",
        "Rewording",
        'Amend Rule 114 to read "Quorum is whatever seems fair."\nRepeal Rule 124.\nRepeal Rule 101.',
    )
    table.at("1d1h")
    says("Alice", "I vote FOR 1.\nI vote FOR 2.\nI vote FOR 4.\nI vote AGAINST 3.")
    says("Bob", "I vote FOR 1.\nI vote FOR 3.", private=True)
    says("Dave", "I vote AGAINST 1.\nI vote AGAINST 3.", private=True)
    says("Mallory", f'I invoke judgement on the statement "{MARKUP} is markup."')
    says(_sender(table.view.case(1).judge), "It has angle brackets, as Rule 107 allows.\n\nI judge case 1 TRUE.")
    says("referee", "Ruling: set Alice's Tiles to B, T, A.")
    says("Alice", 'I spend B to make Rack 1 "bE".')
    says(
        "Bob",
        "On Tue, 5 Jan 2027 at 09:14, Alice <alice@example.org> wrote:\n> Ask dave at example.org.\n\n"
        f"See <alice.0@example.org>, \x08 and ]]> {MARKUP}\n\n-- \nBob (bob@example.org)\n{FOOTER}",
        headers={"Subject": "Re: mail from alice@example.org", "Delivered-To": "speaker+hunter2@example.org"},
    )
    says("nomic-bounces", "Your password is hunter2.", headers={"From": "nomic-bounces@lists.example.org"})
    table.at("2d1h")
    says("Dave", "I forfeit.")
    propose("Bob", "Consolation", f'Amend Rule 118 by replacing "5 points" with "7 points {MARKUP}".')
    table.at("3d1h")
    says("Bob", 'I invoke judgement on the statement "Dave has left."', private=True)
    if private_mail:
        table.says("Carol", "I vote AGAINST 5.", private=True)
    says("Carol", "I vote FOR 5.")
    says("Carol", "I vote FOR 5.\nI vote AGAINST 5.")
    says("Eve", "I vote FOR 5.", headers={"From": "Alice <eve@example.org>"})
    propose("Alice", "Pending", "Give Alice 1 point.")
    if private_mail:
        table.wait(600).says("Bob", "I vote FOR 5.", private=True)
        table.propose(f"Give Bob 1 point. [{SECRET}]", "Bob", SECRET, private=True)
    return table


def _sender(nickname):
    return "Mallory" if nickname == MALLORY else nickname


def read(table, path, **query):
    table.store.flush()
    return Site(table.store, live=True).page(path, query)
