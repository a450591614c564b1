"""Where the stored site is kept, and how it is served."""

from pathlib import Path

from tests.support.server import Server

DUMP = Path(__file__).parent / "site.sql.gz"
EXPECTED = Path(__file__).parent / "expected.json"
KEY = "a-throwaway-key-that-signs-the-stored-site-and-nothing-else"


def server_on(folder):
    return Server(
        COOPRULES_DATA_DIR=folder,
        COOPRULES_SECRET_KEY=KEY,
        COOPRULES_RATE_LIMIT_SCALE=100,
        COOPRULES_BOT_PACE=0,
    )
