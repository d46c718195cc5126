"""The bot at work: `nomicbot run`, with real mail servers and a real clock.

A message passes through these folders once, in this order. Each may import from those before it, and no other.

    inbound    takes it from a mailbox or from a mail server
    proof      finds who wrote it and whether it came through the list, and holds it until that is known
               (the Speaker, in `nomicbot.speaker`, then plays it and writes the answers)
    outbound   queues the answers and sends them, within the day's budget
    hosted     passes a post on to the members, if the bot is itself the mailing list
    ops        watches over all that: deadlines, backups and checks of the set-up

Start with `pipeline.py`, which is that path in code, and then `service.py`, which starts the threads that feed it.
The other files here are what several folders need.
"""
