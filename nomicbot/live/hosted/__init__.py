"""The mailing list that the bot hosts itself: its members, their posts and their bounces."""
