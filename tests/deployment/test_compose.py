import re
import subprocess

import pytest

from tests.deployment import compose
from tests.support.programs import need
from tests.support.server import ROOT

pytestmark = pytest.mark.services


def test_it_needs_no_setting_holds_no_secret_and_publishes_only_the_proxy():
    services = compose.services()
    assert [name for name, service in services.items() if service.get("ports")] == ["caddy"]
    for name, service in services.items():
        assert "healthcheck" in service or service["restart"] == "no", name
        for variable, value in service.get("environment", {}).items():
            assert not (variable.endswith(("PASSWORD", "KEY")) and value), variable
            assert not re.search("://[^/]*:[^/]*@", value), variable
    workers = services["caddy"]["environment"]["COOPRULES_WORKERS"].split()
    assert len(workers) >= 2
    for name, port in (worker.split(":") for worker in workers):
        assert port in services[name]["command"]
        waits_for = services[name]["depends_on"]["migrate"]["condition"]
        assert waits_for == "service_completed_successfully"


@pytest.mark.parametrize(("domain", "listens"), [("", ":80"), ("games.example.org", ":443")])
def test_a_domain_is_all_that_the_proxy_needs_for_https(domain, listens, tmp_path):
    services = compose.services(COOPRULES_DOMAIN=domain)
    assert services["worker1"]["environment"]["COOPRULES_DOMAIN"] == domain
    adapted = subprocess.run(
        [need("caddy"), "adapt", "--config", ROOT / "Caddyfile"],
        env={"HOME": str(tmp_path), **services["caddy"]["environment"]},
        capture_output=True,
        text=True,
        check=True,
    )
    assert f'"listen":["{listens}"]' in adapted.stdout
    assert '"dial":"worker2:8000"' in adapted.stdout


def test_with_a_domain_the_deployment_check_is_clean(new_site):
    site = new_site(COOPRULES_DOMAIN="games.example.org")
    assert b"no issues (0 silenced)" in site.do("check", "--deploy", "--fail-level", "WARNING")
