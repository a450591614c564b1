"""The session engine: Django's database sessions, with the player in a column."""

from typing import Any

from django.contrib.sessions.backends import db
from django.db import transaction

from cooprules.accounts.models import Player, SignIn
from cooprules.accounts.signals import sign_ins_ended

PLAYER = "player"


class SessionStore(db.SessionStore):
    @classmethod
    def get_model_class(cls) -> type[SignIn]:
        return SignIn

    def _validate_session_key(self, key: str | None) -> bool:
        """A cookie can hold anything, and PostgreSQL refuses to look up a NUL."""
        return bool(key and len(key) >= 8 and key.isalnum())

    def create_model_instance(self, data: dict[str, Any]) -> Any:
        sign_in: Any = super().create_model_instance(data)
        sign_in.player_id = data.get(PLAYER)
        return sign_in

    def delete(self, session_key: str | None = None) -> None:
        """Signing out comes here, and so does the change of key at signing in."""
        with transaction.atomic():
            sign_in = SignIn.objects.filter(pk=session_key or self.session_key)
            player_id = sign_in.values_list("player", flat=True).first()
            sign_in.delete()
            if player_id:
                sign_ins_ended.send(Player, player_id=player_id)


@transaction.atomic
def sign_out_everywhere(player: Player) -> None:
    SignIn.objects.filter(player=player).delete()
    sign_ins_ended.send(Player, player_id=player.pk)
