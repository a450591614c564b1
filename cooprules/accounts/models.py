import re

from django.contrib.auth.models import AbstractUser
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.base_session import AbstractBaseSession
from django.db import models
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _

USERNAME_LENGTH = 40


class User(AbstractUser):
    """An account. Nobody needs one to play."""

    class Meta:
        verbose_name = _("user")
        verbose_name_plural = _("users")
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="one_username",
                violation_error_message=_("Somebody already has that username."),
            )
        ]


def user_named(username: str) -> User | None:
    """In any letter case. SQLite's own comparison knows only the English alphabet's."""
    if username.isascii():
        return User.objects.filter(username__iexact=username).first()
    alike = User.objects.filter(username__iregex=f"^{re.escape(username)}$")
    return User.objects.filter(username=username).first() or alike.first()


class Player(models.Model):
    """Whoever sits at a table: a guest, known only by a cookie, or an account."""

    # Deleting a user erases the player first, in `receivers`, so that each app has its say.
    user = models.OneToOneField(User, null=True, blank=True, on_delete=models.DO_NOTHING)
    name = models.CharField(max_length=100, blank=True, help_text="The last name used at a table.")
    created_at = models.DateTimeField(auto_now_add=True)
    suspended_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.user.username if self.user else f"Guest {self.pk}"


class SignIn(AbstractBaseSession):
    """A session. Its player is a column, so that sockets check it without decoding anything."""

    player = models.ForeignKey(Player, null=True, on_delete=models.CASCADE)

    @classmethod
    def get_session_store_class(cls) -> type[SessionStore]:
        from cooprules.accounts import sessions

        return sessions.SessionStore
