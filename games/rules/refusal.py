"""Why a command cannot be carried out, in a player's words."""


def gettext_noop(message: str) -> str:
    """Marks a message for translation, which happens outside the rules."""
    return message


class Refused(Exception):
    """`message` is a template for `params`, where `%(name)s` stands for the member `who`."""

    def __init__(self, code: str, message: str, who: str | None = None, **params: object) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.who = who
        self.params = params
