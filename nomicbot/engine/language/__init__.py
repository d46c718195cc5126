"""The interpreter of the rule language. `engine.interpreter` joins it to the kernel."""
