"""Who wrote a message, and did it come through the list? Anyone can type any From or List-Id.

`examination.py` checks what a message proves by itself, such as a DKIM signature. `screening.py` adds what the game
knows. Mail that is still unproved is held, and `confirmation.py` asks its claimed author to reply CONFIRM.
`admission.py` is the last step, and what it lets through goes to the Speaker.
"""
