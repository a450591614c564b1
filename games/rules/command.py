"""What every command has."""

from typing import Annotated

from msgspec import Meta, Struct

CommandId = Annotated[str, Meta(min_length=1, max_length=64, pattern=r"\A[^\x00]*\Z")]


class Command(Struct, tag_field="type", frozen=True, kw_only=True):
    id: CommandId
    seen: int | None = None  # The sequence number that the player acted on.

    @property
    def open_to_host(self) -> bool:
        """Whether a host who is only watching may make this move in a game."""
        return False
