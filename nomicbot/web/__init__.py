"""The game's read-only web site, served live or written as files."""

from nomicbot.web.process import serving

__all__ = ["serving"]
