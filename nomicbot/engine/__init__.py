"""Plays a game in memory. It knows no clock, mail server or database, and reads no English.

Start with `timeline.py`, which applies the journal's entries in order, and `actions.py`, which applies one message.

- `state` holds the objects of the game, and logs each change so that it can be undone.
- `kernel` calls the rules' hooks in the order of `ruleset`, and `host` is the `game` that each hook is given.
- `agenda` and `calendar` keep deadlines and the Speaker's duties. `roster` keeps players, and `holdings` their points.
- `proposals`, `rulekeepor`, `orders` and `installing` carry out what is adopted, and `rulings` what is ruled.
- `language/` interprets the rule language, `applying/` settles what is played by hand, and `sandbox/` runs code.
"""
