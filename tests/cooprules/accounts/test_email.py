import email
import email.policy
import logging
import os
import re
import subprocess
import sys

import environ
import pytest
from aiosmtpd.controller import Controller
from django.test import Client

from cooprules.accounts.models import User
from tests.cooprules.accounts import people
from tests.cooprules.accounts.people import NEW_PASSWORD, PASSWORD, key, player_at_socket
from tests.support.programs import free_port
from tests.support.server import ROOT

pytestmark = pytest.mark.django_db
RESET = "/accounts/password/reset/"
ADDRESS = "ada@example.org"


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


@pytest.fixture
def inbox(settings):
    """What a real SMTP server has received."""
    letters, port = Inbox(), free_port()
    for name, value in environ.Env.email_url_config(f"smtp://127.0.0.1:{port}").items():
        setattr(settings, name, value)
    settings.SENDS_EMAIL, settings.DOMAIN = True, "games.example.org"
    smtp = Controller(letters, hostname="127.0.0.1", port=port, ready_timeout=60)
    smtp.start()
    yield letters
    smtp.stop()


def link_in(letter):
    return re.search(r"https://games\.example\.org(/\S+)", letter.get_content())[1]


def manage(*arguments, **env):
    command = [sys.executable, ROOT / "manage.py", *arguments]
    return subprocess.run(command, env=os.environ | env, capture_output=True, text=True)


def test_a_reset_link_sets_a_password_once_and_ends_other_sign_ins(inbox, ended):
    phone, laptop = Client(), Client()
    people.sign_up(phone, email=ADDRESS)
    player = player_at_socket(key(phone))
    assert RESET in laptop.get("/accounts/login/").text
    laptop.post(RESET, {"email": "ADA@example.org"})
    [letter] = inbox
    assert letter["To"] == ADDRESS
    assert "“ada”" in letter.get_content()

    form = laptop.get(link_in(letter)).url
    assert link_in(letter) != form
    done = laptop.post(form, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}, follow=True)
    assert "Password changed" in done.text
    assert User.objects.get().check_password(NEW_PASSWORD)
    assert (player_at_socket(key(laptop)), player_at_socket(key(phone))) == (player, None)
    assert player in ended
    assert "no longer works" in Client().get(link_in(letter), follow=True).text


def test_the_host_header_never_reaches_the_letter(client, inbox):
    people.account(email=ADDRESS)
    client.post(RESET, {"email": ADDRESS}, HTTP_HOST="elsewhere.test")
    assert link_in(inbox[0])
    assert "elsewhere" not in inbox[0].as_string()


def test_an_unknown_address_gets_the_same_page_and_no_letter(client, inbox):
    assert "Check your email" in client.post(RESET, {"email": ADDRESS}, follow=True).text
    assert inbox == []


def test_a_shared_address_gets_a_letter_for_each_account(client, inbox):
    for name in ("ada", "bo"):
        assert people.sign_up(Client(), name, email=ADDRESS).status_code == 302
    client.post(RESET, {"email": ADDRESS})
    assert len({link_in(letter) for letter in inbox}) == 2


def test_an_address_cannot_be_flooded(client, inbox):
    people.account(email=ADDRESS)
    answers = [client.post(RESET, {"email": ADDRESS}).status_code for _ in range(6)]
    assert (answers[-1], len(inbox)) == (429, 5)


def test_an_old_address_loses_its_power(client, inbox):
    people.sign_up(client, email=ADDRESS)
    Client().post(RESET, {"email": ADDRESS})
    client.post("/accounts/email/", {"email": "new@example.org", "password": PASSWORD})
    for address in (ADDRESS, "new@example.org"):
        Client().post(RESET, {"email": address})
    assert [letter["To"] for letter in inbox] == [ADDRESS, "new@example.org"]
    assert "no longer works" in Client().get(link_in(inbox[0]), follow=True).text


def test_changing_the_address_needs_the_password(client):
    people.sign_up(client, email=ADDRESS)
    client.post("/accounts/email/", {"email": "", "password": "wrong"})
    assert User.objects.get().email == ADDRESS
    client.post("/accounts/email/", {"email": "", "password": PASSWORD})
    assert User.objects.get().email == ""


@pytest.mark.parametrize("token", ["1-x", "z" * 40 + "-x", "1-%00", "1-set-password", "1-é-é"])
def test_a_mangled_link_is_explained(client, inbox, token):
    people.account(email=ADDRESS)
    assert "no longer works" in client.get(f"{RESET}key/{token}/").text


def test_a_mail_server_that_is_down_is_explained(client, inbox, settings):
    people.account(email=ADDRESS)
    settings.EMAIL_PORT = free_port()
    response = client.post(RESET, {"email": ADDRESS})
    assert response.status_code == 503
    assert "could not be sent" in response.text


def test_without_a_mail_server_there_is_no_reset(client):
    assert RESET not in client.get("/accounts/login/").text
    for url in (RESET, f"{RESET}done/", f"{RESET}key/1-x/"):
        assert client.get(url).status_code == 404


def test_email_url_needs_the_sites_name():
    refused = manage("check", EMAIL_URL="smtp://127.0.0.1:25", COOPRULES_DOMAIN="")
    assert refused.returncode == 1
    assert "EMAIL_URL needs COOPRULES_DOMAIN" in refused.stderr


def test_email_url_names_the_mail_server(inbox, settings):
    url = f"smtp://127.0.0.1:{settings.EMAIL_PORT}"
    sent = manage("sendtestemail", ADDRESS, EMAIL_URL=url, COOPRULES_DOMAIN="games.example.org")
    assert sent.returncode == 0, sent.stderr
    assert inbox[0]["From"] == "cooprules@games.example.org"


@pytest.mark.parametrize("url", [f"{RESET}key/%s/", "/history/shared/?%s"])
def test_a_logged_address_holds_no_token(url):
    [handler] = (handler for handler in logging.root.handlers if handler.name == "stderr")
    record = logging.makeLogRecord({"msg": "Error: %s", "args": (url % "1-abc-123",)})
    assert handler.filter(record)
    assert record.getMessage() == f"Error: {url % '…'}"
