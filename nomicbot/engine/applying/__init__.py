"""Applications, rulings and offers, from when they are made until they are settled; and draws for rules played by hand.

| Module | Job |
|---|---|
| `announcements` | What players and the referee can announce, and the deadlines and duties that follow |
| `applications`, `citing`, `effects` | Posting an application; what it can cite; what it may do, and doing it |
| `hints` | Telling a player that a rule is played by hand, or could be automated |
| `offers` | A referee's rulings, and offered ones |
| `answers` | Challenges, support, appeals, withdrawals and verdicts |
| `decisions` | What those decide, noted so that no recomputation can decide otherwise |
| `settling` | Upholding and striking, the post that lists applications, and the end of the game |
| `draws` | Dice and lots |
"""
