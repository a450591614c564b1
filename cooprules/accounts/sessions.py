"""The session engine: Django's database sessions, with the player in a column."""

from typing import Any

from django.contrib.sessions.backends import db

from cooprules.accounts.models import SignIn

PLAYER = "player"


class SessionStore(db.SessionStore):
    @classmethod
    def get_model_class(cls) -> type[SignIn]:
        return SignIn

    def create_model_instance(self, data: dict[str, Any]) -> Any:
        sign_in: Any = super().create_model_instance(data)
        sign_in.player_id = data.get(PLAYER)
        return sign_in
