"""What an operator relies on: checks, alerts, backups and the clock."""
