"""Checks on a page in a real browser."""

from axe_playwright_python.sync_playwright import Axe

PHONE = {"width": 360, "height": 740}
LAPTOP = {"width": 1280, "height": 800}
TV = {"width": 1920, "height": 1080}

# The browser maps this name to loopback but does not trust it, as on a living room's network.
LAN_HOST = "livingroom.test"


def assert_accessible(page):
    """axe finds nothing, light or dark."""
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        page.evaluate("document.getAnimations().forEach(a => { try { a.finish() } catch {} })")
        results = Axe().run(page)
        assert results.violations_count == 0, f"{page.url} ({scheme})\n{results.generate_report()}"
