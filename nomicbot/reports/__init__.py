"""What people are shown.

`view` is the public side of a game, and is the `game` of every template. `personal` adds what one player may see of eir
own. `forecasts` tries proposals out, `archive` and `chronicle` give the past, and `writer` renders the mail.
"""
