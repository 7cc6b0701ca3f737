"""Secrets, the lies told about them, and what characters pass on."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Self

from pydantic import Field, model_validator

from kolvir.base.words import listed, plain
from kolvir.core.beliefs import (
    BELIEFS,
    HELD,
    SECRETS,
    Secret,
    announcement,
    beliefs_in,
    forget,
    held_in,
    held_key,
    learn,
)
from kolvir.core.cast import Other, Who
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.values import Line, Name, Pick, Words
from kolvir.core.views import View

_GIST = 60

_TOPIC = Field(
    title="About",
    description="Whoever is told anything sees this too: “The lamp”, not “Bleys took the lamp”.",
)
_TRUTH = Field(title="The truth", min_length=1)
_SOURCE = Field("", title="They hear it from", description="A name, a book, a dream. Or nothing.")


def secrets_in(view: View) -> dict[str, Secret]:
    """The secrets that a view holds, by id, A to Z."""
    return dict(sorted(view.facts.all(SECRETS).items(), key=lambda pair: plain(pair[1].topic)))


def _own_beliefs(view: View) -> Mapping[str, str]:
    return {
        key: f"{belief.topic}: {belief.text[:_GIST]}{'…' if len(belief.text) > _GIST else ''}"
        for key, belief in beliefs_in(view.facts).items()
    }


def _all_beliefs(view: View) -> Mapping[str, str]:
    return {k: f"{view.name(h.who)}: {h.belief.topic}" for k, h in held_in(view.facts).items()}


WhichSecret = Annotated[str, Pick(lambda view: {k: s.topic for k, s in secrets_in(view).items()})]


def _spread(draft: Draft, key: str, to: Iterable[str], text: str, source: str) -> str:
    """Tells some characters one version of a secret, and gives their names."""
    secret, hearers = draft.truth.need(SECRETS, key), dict.fromkeys(to)
    for who in hearers:
        learn(draft, who, secret.topic, text, source=source, truth=secret.truth, secret=key)
        draft.tell(who, announcement(secret.topic, text, source))
    return listed(map(draft.name, hearers))


class RecordSecret(Command, verb="record-secret"):
    """Write down what is so. Tell it to some and a lie to others, now or later."""

    label = "Record a secret"
    reveals = True

    topic: Name = _TOPIC
    truth: Words = _TRUTH
    told: tuple[Who, ...] = Field((), title="Tell the truth to")
    lie: Words = Field("", title="A lie")
    lied_to: tuple[Who, ...] = Field((), title="Tell the lie to")
    source: Line = _SOURCE

    @model_validator(mode="after")
    def _one_version_each(self) -> Self:
        if self.lied_to and not self.lie:
            raise ValueError("Write the lie that they are to be told.")
        if self.lie and not self.lied_to:
            raise ValueError("Tick who is told the lie.")
        if set(self.told) & set(self.lied_to):
            raise ValueError("Someone is ticked for both the truth and the lie. Choose one.")
        return self

    def decide(self, draft: Draft) -> None:
        if plain(self.topic) in {plain(one.topic) for one in draft.truth.all(SECRETS).values()}:
            raise Impossible(
                f"There is a secret about “{self.topic}” already. "
                "Tell or change that one, or give this one another name."
            )
        key = draft.new_id("secret")
        draft.put(SECRETS, Secret(topic=self.topic, truth=self.truth), key)
        draft.headline = f"A secret. {self.topic}: “{self.truth}”"
        if self.told:
            draft.headline += (
                f" Known to {_spread(draft, key, self.told, self.truth, self.source)}."
            )
        if self.lied_to:
            deceived = _spread(draft, key, self.lied_to, self.lie, self.source)
            draft.headline += f" A lie is told to {deceived}."


class TellSecret(Command, verb="tell-secret"):
    """Tell a recorded secret, or a lie about it. Both read alike to the player."""

    label = "Tell the secret"
    reveals = True
    listed = False

    secret: WhichSecret = Field(title="Secret")
    to: tuple[Who, ...] = Field(title="To whom", min_length=1)
    lie: Words = Field("", title="A lie instead", description="Leave it empty to tell the truth.")
    source: Line = _SOURCE

    def decide(self, draft: Draft) -> None:
        secret = draft.truth.need(SECRETS, self.secret)
        text = self.lie or secret.truth
        hearers = _spread(draft, self.secret, self.to, text, self.source)
        version = "The truth" if text == secret.truth else "A lie"
        draft.headline = f"{version} about “{secret.topic}” is told to {hearers}."


class ChangeSecret(Command, verb="change-secret"):
    """Nobody is told, and what they believe stays as it is."""

    label = "Change the truth"
    listed = False

    secret: WhichSecret = Field(title="Secret")
    truth: Words = _TRUTH
    reworded: bool = Field(
        False, title="Only the wording changes", description="Whoever knew the truth still does."
    )

    def decide(self, draft: Draft) -> None:
        secret = draft.truth.need(SECRETS, self.secret)
        draft.put(SECRETS, secret.but(truth=self.truth), self.secret)
        for key, held in draft.truth.all(HELD).items():
            if held.secret == self.secret and self.truth != secret.truth:
                right = held.belief.text == self.truth or (self.reworded and held.truth is None)
                draft.put(HELD, held.but(truth=None if right else self.truth), key)
        draft.headline = f"The truth about “{secret.topic}” is now “{self.truth}”"


class ForgetBelief(Command, verb="forget-belief"):
    """It leaves the list of what they know, without a word. Their story stays as it was told."""

    label = "Make someone forget"
    listed = False

    belief: Annotated[str, Pick(_all_beliefs)] = Field(title="Belief")

    def decide(self, draft: Draft) -> None:
        held = draft.truth.need(HELD, self.belief)
        forget(draft, self.belief)
        draft.headline = f"{draft.name(held.who)} forgets “{held.belief.topic}”."


class PassOn(Command, verb="pass-on"):
    """Tell another character something that you know, or a version of it. The GM sees it first."""

    label = "Pass something on"
    by = By.CHARACTER
    drafted = True
    reveals = True

    belief: Annotated[str, Pick(_own_beliefs)] = Field(title="What")
    to: tuple[Other, ...] = Field(title="To whom", min_length=1)
    version: Words = Field(
        "", title="Your own version", description="Leave it empty to pass it on as you heard it."
    )

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(view.facts.all(BELIEFS))

    def summary(self, view: View) -> str:
        belief = view.facts.get(BELIEFS, self.belief)
        about = (
            f" about “{belief.topic}”: {self.version or belief.text}" if belief else " something"
        )
        return f"Tell {listed(map(view.name, dict.fromkeys(self.to)))}{about}"

    def decide(self, draft: Draft) -> None:
        held = draft.truth.get(HELD, held_key(draft.actor, self.belief))
        if held is None:
            raise Impossible(f"{draft.name(draft.actor)} no longer knows that.")
        topic, text = held.belief.topic, self.version or held.belief.text
        truth: str | None = held.truth or held.belief.text
        true = text == truth
        if text != held.belief.text:
            draft.reason(f"{draft.name(draft.actor)} had heard: {held.belief.text}")
            # Kolvir cannot tell a paraphrase from a lie.
            true = draft.call_flag("true", "Is this version true?", true)
        if true:
            truth = None
        else:
            draft.reason(f"The truth: {truth}")
        hearers, missed = dict.fromkeys(self.to), []
        for who in hearers:
            if draft.call_flag(f"reaches-{who}", f"Does it reach {draft.name(who)}?", True):
                source = draft.name_for(who, draft.actor)
                passage = held.belief.reworded(text).passage
                learn(
                    draft,
                    who,
                    topic,
                    text,
                    source=source,
                    truth=truth,
                    secret=held.secret,
                    passage=passage,
                )
                draft.tell(who, announcement(topic, text, source))
            else:
                missed.append(draft.name(who))
        known_as = listed(draft.name_for(draft.actor, who) for who in hearers)
        draft.tell(draft.actor, f"You pass this on to {known_as}. {topic}: {text}")
        draft.headline = (
            f"{draft.name(draft.actor)} tells {listed(map(draft.name, hearers))} "
            f"{'the truth' if true else 'something false'} about “{topic}”."
        )
        if missed:
            draft.headline += f" It does not reach {listed(missed)}."


COMMANDS = (RecordSecret, TellSecret, ChangeSecret, ForgetBelief, PassOn)
