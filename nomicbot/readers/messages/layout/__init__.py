"""The parts of a message, found from its shape alone: quotes, delimited texts, grids, sentences and signatures."""
