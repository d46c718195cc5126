"""The Speaker: journals mail, does eir duties, and queues what e has to say."""

from nomicbot.speaker.intake import Arrival
from nomicbot.speaker.speaker import Speaker

__all__ = ["Arrival", "Speaker"]
