"""Writes the audit log. Each line names the author of its words, so that erasure finds it."""

from dataclasses import dataclass

from content.moderation.models import Action
from cooprules.accounts.models import User


@dataclass(frozen=True)
class Moderator:
    """Who is acting, and the reason that they gave."""

    user: User
    reason: str = ""

    def log(
        self,
        verb: Action.Verb,
        words: object,
        author_id: int | None,
        target: int | None = None,
        state_before: str = "",
    ) -> Action:
        return Action.objects.create(
            moderator=self.user,
            reason=self.reason,
            verb=verb,
            words=str(words),
            author_id=author_id,
            target=target,
            state_before=state_before,
        )
