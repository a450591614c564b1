import logging
import re

TOKEN = re.compile(r"(/password/reset/key/|/history/shared/\?key=)[^/\s]+")


class HideResetTokens(logging.Filter):
    """Reset links and share links open doors, so a logged address must not hold one."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = TOKEN.sub(r"\1…", record.getMessage()), ()
        return True
