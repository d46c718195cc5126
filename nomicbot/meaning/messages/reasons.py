"""Why a stored announcement cannot be bound, as its receipt puts it."""

LAST_ROW_ONLY = "it stands under several proposals, and was counted only for the last"
"""Stored in readings, and recognised there by its words."""

NO_ABSTAINING = "the only votes are FOR and AGAINST"
OFF_TOPIC = "the thread is about something else, so the number may not be a proposal's"
WHICH_PROPOSAL = "it does not make clear which proposal it means"
UNKNOWN_TITLE = "no single open proposal has that title"
UNSURE_REST = "another vote in the message is unclear, so it is not certain which proposals are the rest"
BAD_RANGE = "that is not a range of proposals that could all be open"
NONE_COVERED = "it covers no open proposal"

NO_OFFER = "the receipt that it answers offered you nothing that YES can do, so write out what you mean"
OFFER_TAKEN = "you have already said YES to that receipt"

WHICH_KIND = "it gives only a number, and does not say what has that number"

CASE_OVER = "that case no longer awaits your judgement"
WHICH_CASE = "it does not say which case it judges"
NO_CASE = "no case awaits your judgement"
TWO_VERDICTS = "the message gives more than one judgement of the case"
