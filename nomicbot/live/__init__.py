"""The bot at work: mail in, proof of who sent it and how, and mail out."""
