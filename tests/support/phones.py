"""Browser contexts, one for each person."""

from tests.support.browser import PHONE


class Phones:
    """A phone with no special options is wiped and lent again, to one person at a time.

    It keeps the site's static files, and a spare tab keeps its process, which between them are
    nearly half the work of opening a page.
    """

    def __init__(self, browser, url):
        self.browser, self.url = browser, url
        self.spare_tabs = {}
        self.idle = []

    def new(self, **options):
        usual = {"base_url": self.url, "viewport": PHONE, "reduced_motion": "reduce"}
        return self.browser.new_context(**usual | options)

    def lend(self):
        if not self.idle:
            phone = self.new()
            tab = self.spare_tabs[phone] = phone.new_page()
            tab.goto("/healthz")
            tab.evaluate("void (window.realDate = Date)")
            return phone
        phone = self.idle.pop()
        phone.clear_cookies()
        phone.set_offline(False)
        self.spare_tabs[phone].evaluate("localStorage.clear()")
        return phone

    def take_back(self, phone):
        tab = self.spare_tabs.get(phone)
        if not tab or tab.evaluate("Date !== realDate"):  # A false clock cannot be taken out.
            phone.close()
            return
        for page in phone.pages:
            if page is not tab:
                page.close()
        self.idle.append(phone)
