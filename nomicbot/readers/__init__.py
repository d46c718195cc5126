"""From English to announcements, changes and mechanics. Pure functions: no game, clock or database.

`messages` reads mail, `proposals` the changes that a proposal asks for, `rules` the rule language, `applications` what
is played by hand, and `takeover` another game's files. What they give is stored, so changing one alters no old game.
"""
