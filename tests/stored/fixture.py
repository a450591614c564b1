"""Where the stored site is kept, and how it is served."""

from pathlib import Path

from tests.deployment.sites import Site

DUMP = Path(__file__).parent / "site.sql.gz"
EXPECTED = Path(__file__).parent / "expected.json"
KEY = "a-throwaway-key-that-signs-the-stored-site-and-nothing-else"


def site_in(folder):
    return Site(
        folder,
        COOPRULES_SECRET_KEY=KEY,
        COOPRULES_RATE_LIMIT_SCALE=100,
        COOPRULES_BOT_PACE=0,
    )
