"""Who may post to the hosted list, and who receives it."""

from nomicbot.letter import person
from nomicbot.live.office import Office, Rank
from nomicbot.store.post_office import Member, Status, save_member


def is_admitted(office: Office, address: str) -> bool:
    return office.settings.open_list or office.is_known(address)


def status(office: Office, address: str) -> Status | None:
    member = office.members.get(person(address))
    return member.status if member else None


def subscribers(office: Office) -> list[str]:
    """Whoever is taken out of `members` stops receiving the list, unless e plays."""
    return [
        member.address
        for member in office.members.values()
        if member.status == "subscribed" and is_admitted(office, member.address)
    ]


def set_status(office: Office, address: str, new: Status, *, approve: bool = False) -> None:
    if office.site.is_ours(address):
        return
    old = office.members.get(person(address))
    member = Member(person(address), address, new, approve or bool(old and old.approved))
    if member != old:
        office.members[member.person] = member
        save_member(office.connection, member)


def invite(office: Office) -> None:
    """Each person whom the operator names is subscribed and invited once, and may then leave for good."""
    for who, address in office.invited.items():
        if who not in office.members and not office.site.is_ours(address):
            set_status(office, address, "subscribed")
            office.write("invitation", address, Rank.NOTICE, invited=True)


def move(office: Office, old: str, new: str) -> None:
    if status(office, old) in ("subscribed", "bouncing"):
        set_status(office, old, "left")
        set_status(office, new, "subscribed", approve=office.is_known(old) and not office.settings.open_list)
