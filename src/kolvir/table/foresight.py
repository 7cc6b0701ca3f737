"""How things will stand if the GM accepts her first draft, so that pages can be got ready."""

from dataclasses import dataclass, replace

from kolvir.table.deciding import Proposal
from kolvir.table.state import State, changed


@dataclass(frozen=True)
class Foresight:
    now: State
    then: State

    @classmethod
    def of(cls, now: State, draft: Proposal) -> "Foresight":
        waiting = tuple(intent for intent in now.waiting if intent.key != draft.intent.key)
        world = changed(now.world, draft.advised.changes)
        return cls(now, replace(now, world=world, waiting=waiting))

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
