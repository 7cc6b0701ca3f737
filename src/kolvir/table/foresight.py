"""How things will stand if the GM accepts her first draft, so that pages can be got ready."""

from dataclasses import dataclass, replace

from kolvir.core.rulings import Change, changed
from kolvir.table.proposal import Proposal
from kolvir.table.state import State


@dataclass(frozen=True)
class Foresight:
    now: State
    then: State
    changes: tuple[Change, ...]

    @classmethod
    def of(cls, now: State, draft: Proposal, last: "Foresight | None") -> "Foresight":
        unsettled = tuple(intent for intent in now.unsettled if intent.key != draft.intent.key)
        changes = draft.ruling.changes
        # In a new world, however alike, the whole queue would be decided again.
        alike = last and last.now.world is now.world and last.changes == changes
        world = last.then.world if last and alike else changed(now.world, changes)
        return cls(now, replace(now, world=world, unsettled=unsettled), changes)

    def shared_with(self, state: State) -> State:
        """An equal state. What came true in it is the very objects that were foreseen."""
        then, now = self.then.world, self.now.world
        world = {
            holder: facts.sharing(then[holder])
            if holder in then and facts is not now.get(holder)
            else facts
            for holder, facts in state.world.items()
        }
        return replace(state, world=then if world == then else now if world == now else world)
