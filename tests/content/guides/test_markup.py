import re
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mdurl._encode import encode_cache

from content.guides.markup import render


def tags(html):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


def marked(text):
    return re.findall(r'class="against"><span class="card">(\d+)', render(text))


def test_html_is_shown_as_typed():
    assert render("**a** <b>c</b>") == "<p><strong>a</strong> &lt;b&gt;c&lt;/b&gt;</p>\n"


PIECES = [
    *("<script>", "</script>", "<img src=x onerror=a()>", '" onclick="a()', "[a](", "![a](", ")"),
    *("javascript:a()", "data:text/html,a", "https://example.com/a.png", "<", ">", "\n", " "),
    *("```row ", "\n7 ", "\n```\n", "| a |\n| :-: |\n", "# ", "[a](javascript:a())", "![a](/a)"),
]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_no_text_can_run_a_script_or_load_anything(text):
    for tag, attributes in tags(render(text)):
        assert tag not in {"script", "img", "h1"}
        assert set(attributes) <= {"href", "title", "rel", "class", "start"}
        assert not attributes.get("href", "").startswith(("javascript:", "data:"))


def test_headings_fit_the_outline_of_the_page():
    assert [tag for tag, _ in tags(render("# a\n##### b", 4))] == ["h4", "h4"]


@pytest.mark.parametrize(
    ("kind", "numbers", "against"),
    [
        ("row", [6, 31, 58], []),
        ("row", [6, 58, 47, 94], ["47"]),
        ("climbing", [29, 47, 37], ["37"]),
        ("falling", [80, 65, 75], ["75"]),
    ],
)
def test_a_diagram_marks_the_cards_that_go_against_its_line(kind, numbers, against):
    lines = "\n".join(map(str, numbers))
    assert marked(f"```{kind} Caption\n{lines}\n```") == against


@pytest.mark.parametrize("block", ["```row\n6 a\nseven b\n```", "```row\n```", "```other\n6\n```"])
def test_a_block_that_is_no_diagram_is_shown_as_typed(block):
    assert [tag for tag, _ in tags(render(block))] == ["pre", "code"]


def test_the_first_readers_after_a_start_may_all_come_at_once():
    interval, readers = sys.getswitchinterval(), range(6)
    start = threading.Barrier(len(readers))

    def read(text):
        start.wait(30)
        return render(text)

    sys.setswitchinterval(0.00001)
    try:
        with ThreadPoolExecutor(len(readers)) as pool:
            for attempt in range(200):
                encode_cache.clear()  # A table that the library fills when it meets its first link.
                texts = [f"[{attempt} {reader}](/a~b)" for reader in readers]
                assert all('href="/a~b"' in page for page in pool.map(read, texts))
    finally:
        sys.setswitchinterval(interval)
