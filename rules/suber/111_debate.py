"""Rule 111, Immutable: Debate

Players can argue against a proposal, or suggest a better one, if it is unclear, pointless, paradoxical, ruinous, more
than one change, or doubtful in any other way. They shall be given fair time to do so. Since voting opens as soon as a
proposal is submitted, its author invites that debate by first posting a draft, marked as a proto, and then settles the
final wording emself.
"""
