"""Who is who: the players, those whom the operator has named or approved, and the hosted list's members."""

from nomicbot.engine import roster
from nomicbot.letter import person
from nomicbot.live.site import Site
from nomicbot.store.game import Store
from nomicbot.store.members import Member, Status, read_members, save_member


class People:
    def __init__(self, store: Store, site: Site) -> None:
        self._store = store
        self._site = site
        self.members = read_members(store.connection)
        state = store.kernel.state
        named = (*site.settings.members, roster.referee(state), *roster.taken_over(state))
        self.invited = {person(address): address for address in named if address}

    def nickname(self, address: str) -> str | None:
        return roster.at(self._store.kernel.state, address)

    def is_player(self, address: str) -> bool:
        return roster.player(self._store.kernel.state, self.nickname(address) or "") is not None

    def is_known(self, address: str) -> bool:
        """A player, or somebody whom the operator named or approved."""
        who, operator = person(address), self._site.settings.operator
        if self.is_player(address) or who in self.invited or (operator and who == person(operator)):
            return True
        return who in self.members and self.members[who].approved

    def count(self) -> int:
        """About how many are known."""
        return max(len(roster.players(self._store.kernel.state)), len(self.invited))

    def may_post(self, address: str) -> bool:
        """To the hosted list."""
        return self._site.settings.open_list or self.is_known(address)

    def subscribers(self) -> list[str]:
        """Whoever is taken out of `members` stops receiving the list, unless e plays."""
        subscribed = (member.address for member in self.members.values() if member.status == "subscribed")
        return [address for address in subscribed if self.may_post(address)]

    def status(self, address: str) -> Status | None:
        member = self.members.get(person(address))
        return member.status if member else None

    def set_status(self, address: str, new: Status, *, approve: bool = False) -> None:
        if self._site.is_ours(address):
            return
        old = self.members.get(person(address))
        member = Member(person(address), address, new, approve or bool(old and old.approved))
        if member != old:
            self.members[member.person] = member
            save_member(self._store.connection, member)

    def move_subscription(self, old: str, new: str) -> None:
        if self.status(old) in ("subscribed", "bouncing"):
            self.set_status(old, "left")
            self.set_status(new, "subscribed", approve=self.is_known(old) and not self._site.settings.open_list)
