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
from django.core.management import CommandError, call_command
from django.test import Client

from cooprules.accounts import mailboxes
from cooprules.accounts.models import User
from cooprules.ratelimit import Limit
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


def confirmed(inbox, client=None, username="ada"):
    """An account whose owner has opened the first letter."""
    client = client or Client()
    people.sign_up(client, username, email=ADDRESS)
    assert "is confirmed" in client.get(link_in(inbox.pop()), follow=True).text


def manage(*arguments, **env):
    command = [sys.executable, ROOT / "manage.py", *arguments]
    return subprocess.run(command, env=os.environ | env, capture_output=True, text=True)


def test_a_reset_link_sets_a_password_once_and_ends_other_sign_ins(inbox, ended):
    phone, laptop = Client(), Client()
    confirmed(inbox, phone)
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


def test_the_host_header_never_reaches_the_letter(inbox):
    client = Client(HTTP_HOST="elsewhere.test")
    people.sign_up(client, email=ADDRESS)
    client.get(link_in(inbox[0]))
    client.post(RESET, {"email": ADDRESS})
    assert len(inbox) == 2
    assert not any("elsewhere" in letter.as_string() for letter in inbox)


def test_whoever_gets_a_mistyped_letter_cannot_take_the_account(client, inbox):
    people.sign_up(client, email=ADDRESS)
    link, stranger = link_in(inbox.pop()), Client()
    assert stranger.get(link).url.startswith("/accounts/login/")
    people.sign_up(stranger, "bo")
    assert "for another account" in stranger.get(link, follow=True).text
    stranger.post(RESET, {"email": ADDRESS})
    assert inbox == []
    assert "not confirmed yet" in client.get("/accounts/").text


def test_giving_anothers_address_neither_blocks_them_nor_adds_to_their_resets(client, inbox):
    people.sign_up(Client(), "before", email=ADDRESS)
    confirmed(inbox)
    for number in range(6):
        assert people.sign_up(Client(), f"after{number}", email=ADDRESS).status_code == 302
    assert len(inbox) == 4  # Five an hour, with the one that was opened.
    inbox.clear()
    client.post(RESET, {"email": ADDRESS})
    [letter] = inbox
    assert "“ada”" in letter.get_content()


def test_one_visitor_cannot_write_to_every_mailbox(client, inbox, monkeypatch):
    monkeypatch.setattr(mailboxes, "LETTERS_FROM", Limit("confirmations-from", 1, 60 * 60))
    people.sign_up(client, email=ADDRESS)
    form = {"email": "bo@example.org", "password": PASSWORD}
    assert "Too many emails" in client.post("/accounts/email/", form, follow=True).text
    assert [letter["To"] for letter in inbox] == [ADDRESS]


def test_an_older_address_is_confirmed_by_saving_it_again_and_on_any_device(inbox):
    people.account(email=ADDRESS.upper())
    phone, laptop = people.device(), Client()
    assert "until you confirm it" in phone.get("/accounts/email/").text
    phone.post("/accounts/email/", {"email": ADDRESS, "password": PASSWORD})
    form = laptop.get(link_in(inbox[0])).url
    done = laptop.post(form, {"login": "ada", "password": PASSWORD}, follow=True)
    assert "is confirmed" in done.text
    assert "until you confirm it" not in phone.get("/accounts/email/").text


def test_an_unknown_address_gets_the_same_page_and_no_letter(client, inbox):
    assert "Check your email" in client.post(RESET, {"email": ADDRESS}, follow=True).text
    assert inbox == []


def test_a_shared_address_gets_a_letter_for_each_account(client, inbox):
    for name in ("ada", "bo"):
        confirmed(inbox, username=name)
    client.post(RESET, {"email": ADDRESS})
    assert len({link_in(letter) for letter in inbox}) == 2


def test_an_address_cannot_be_flooded(client, inbox):
    confirmed(inbox)
    answers = [client.post(RESET, {"email": ADDRESS}).status_code for _ in range(6)]
    assert (answers[-1], len(inbox)) == (429, 5)


def test_an_old_address_loses_its_power(client, inbox):
    confirmed(inbox, client)
    Client().post(RESET, {"email": ADDRESS})
    client.post("/accounts/email/", {"email": "new@example.org", "password": PASSWORD})
    Client().post(RESET, {"email": "new@example.org"})  # Not confirmed yet.
    client.get(link_in(inbox.pop()))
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
    confirming = people.device().get(f"/accounts/email/confirm/?key={token}", follow=True)
    assert "too old" in confirming.text


def test_a_mail_server_that_is_down_is_explained(client, inbox, settings):
    confirmed(inbox)
    settings.EMAIL_PORT = free_port()
    newcomer = Client()
    people.sign_up(newcomer, "bo", email="bo@example.org")
    assert "could not be sent" in newcomer.get("/accounts/").text
    response = client.post(RESET, {"email": ADDRESS})
    assert response.status_code == 503
    assert "could not be sent" in response.text


def test_without_a_mail_server_there_is_no_reset(client):
    assert RESET not in client.get("/accounts/login/").text
    for url in (RESET, f"{RESET}done/", f"{RESET}key/1-x/"):
        assert client.get(url).status_code == 404


def test_a_test_email_that_cannot_go_says_why(settings):
    with pytest.raises(CommandError, match="Set EMAIL_URL"):
        call_command("sendtestemail", ADDRESS)
    settings.SENDS_EMAIL, settings.EMAIL_HOST, settings.EMAIL_PORT = True, "127.0.0.1", free_port()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    with pytest.raises(CommandError, match="Check EMAIL_URL"):
        call_command("sendtestemail", ADDRESS)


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
