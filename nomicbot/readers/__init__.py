"""From English to announcements, changes and mechanics. Pure functions: no game, clock or database."""
