"""Rule 112, Immutable: Winning Is by Points

The game is won by reaching some number of points, and no other goal can be put in the place of that. The number can
change, and so can the ways of earning points. Rules can also name a winner for when play cannot go on.
"""
