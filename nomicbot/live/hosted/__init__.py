"""The mailing list that the bot can host itself, for a group that has none (the setting `hosts_list`).

It keeps subscriptions, copies each post to the members, and stops writing to an address that bounces.
"""
