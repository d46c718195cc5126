# Rule source imports the API under this name. The bot supplies it; no such package is installed.
from nomicbot.nomic import *  # noqa: F403
