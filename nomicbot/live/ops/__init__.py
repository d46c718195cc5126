"""What keeps a game running and helps its operator: the Speaker's deadlines, backups, monitoring and `doctor`."""
