"""Checks on a page in a real browser."""

import json

from axe_playwright_python.base import AXE_SCRIPT, AxeResults

PHONE = {"width": 360, "height": 740}
LAPTOP = {"width": 1280, "height": 800}
TV = {"width": 1920, "height": 1080}

# The browser maps this name to loopback but does not trust it, as on a living room's network.
LAN_HOST = "livingroom.test"

# As one string, which crosses to Python far sooner than a tree of objects.
RUN_AXE = """async options => {
    for (const each of document.getAnimations()) try { each.finish() } catch {}
    return JSON.stringify(await axe.run({...options, reporter: "no-passes"}))
}"""
COLOUR_RULES = ["color-contrast", "link-in-text-block"]


def assert_accessible(page):
    """axe finds nothing, light or dark. The two differ only in their colours."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"{AXE_SCRIPT};0")
    for scheme, options in (("dark", {"runOnly": COLOUR_RULES}), ("light", {})):
        page.emulate_media(color_scheme=scheme)
        results = AxeResults(json.loads(page.evaluate(RUN_AXE, options)))
        assert results.violations_count == 0, f"{page.url} ({scheme})\n{results.generate_report()}"
