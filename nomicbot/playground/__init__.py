"""A scratch game on this machine, played from the browser through the real listener and engine."""
