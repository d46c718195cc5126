"""Mail as bytes: reading it into Letters, reading and writing saved mail, and composing the Speaker's own."""
