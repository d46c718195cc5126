"""Mail out. The Speaker writes to the outbox, and nothing is sent until that is committed.

`packing.py` puts each new post in the send queue. `queue.py` chooses what goes next within the day's budget, and the
thread in `sender.py` hands that to the SMTP relay. If a notice that starts a period, such as a voting period, reaches
the players late, `delays.py` extends the period.
"""
