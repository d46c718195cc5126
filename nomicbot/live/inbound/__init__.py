"""Mail in. The poller reads an IMAP mailbox, and the listener takes SMTP or LMTP.

Either makes each message a `Delivery`: its bytes, and the time at which a server received it. Nothing here looks inside
a message or believes anything about it. `limits.py` counts how much mail each sender has caused.
"""
