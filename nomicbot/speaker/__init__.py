"""The Speaker, who is the game's record-keeper: e journals mail, does eir duties, and queues what e has to say.

Start with `speaker.py`. `intake` decides when a message happens, `recorder` has the engine play it and stores what
changed, and `replies` and `mailer` decide who is told. `audit` plays the whole journal again, for `nomicbot verify`.
"""

from nomicbot.speaker.intake import Arrival
from nomicbot.speaker.speaker import Speaker

__all__ = ["Arrival", "Speaker"]
