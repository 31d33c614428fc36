"""The guide's ladder on a server: the unit's command line, behind the guide's nginx."""
import http.client
import http.cookiejar
import os
import re
import shlex
import shutil
import socket
import ssl
import subprocess
import urllib.request
from urllib.parse import urlencode

import pytest

from crawling import crawl
from handing_in import dropper
from harness import PATIENCE_S, TESTS, Sensei, wait_until
from hosting import announcement, text_of
from installed import AS_ORDINARY_USER, public_folder
from ladders import AMPLE_TIME, wait_for_games

ORIGIN = "https://intranet.example"
PUBLIC = f"{ORIGIN}/cup/"
UNIT = "lib/systemd/system/sensei-ladder@.service"
# `user` counts only under root, whose scratch folder nobody else may enter.
NGINX_CONF = """daemon off; user root; pid nginx.pid; events {}
http { client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp; uwsgi_temp_path tmp;
       scgi_temp_path tmp; access_log access.log; include cup.conf; }"""


def from_guide(language, replacements):
    guide = (TESTS.parent / "docs/guides/ladders.md").read_text().partition("## On a server")[2]
    [text] = re.findall(rf"```{language}\n(.*?)```", guide, re.DOTALL)
    for old, new in replacements.items():
        assert old in text
        text = text.replace(old, new)
    return text


def setting(unit, name):
    return re.search(rf"^{name}=(.*)", unit, re.MULTILINE)[1]


class Service:
    """Does as systemd would, without its hardening."""

    def __init__(self, user, unit):
        changes = {":8080": ":0", "royale rush": "tetris random --set ticks=10"}
        arguments = setting(from_guide("ini", changes), "ARGUMENTS")
        line = setting(unit, "ExecStart").replace("%i", "cup").replace("$ARGUMENTS", arguments)
        self.user, self.unit = user, unit
        self.process = user.start(*shlex.split(line), *AMPLE_TIME, "--jobs", 1)
        self.links = announcement(self.process)
        assert self.links, self.process.stderr.read()
        self.address = re.search(r"Listening on (.*)", self.process.stderr.readline())[1]

    def stop(self):
        self.process.terminate()
        err = self.process.communicate(timeout=PATIENCE_S)[1]
        assert self.process.returncode == int(setting(self.unit, "SuccessExitStatus")), err


@pytest.fixture
def service(installed_tree):
    with public_folder() as folder:
        user = Sensei(folder, AS_ORDINARY_USER)
        user.env.update(PATH=f"{installed_tree}/bin:/usr/bin:/bin", HOME=str(folder))
        user.db = folder / "cup.db"
        yield Service(user, (installed_tree / UNIT).read_text())
        user.stop_all()


@pytest.fixture
def nginx(tmp_path, service):
    """The port of an nginx in front of the service. Its files are in `tmp_path`."""
    shell = Sensei(tmp_path, ())
    shell("openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-out", "intranet.example.pem",
          "-keyout", "intranet.example.key", "-subj", "/CN=intranet.example")
    # nginx takes no port 0, but it inherits the sockets that NGINX names, as in its own upgrades.
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        listener.setblocking(False)
        (tmp_path / "nginx.conf").write_text(NGINX_CONF)
        (tmp_path / "cup.conf").write_text(from_guide("nginx", {
            "listen 443": f"listen 127.0.0.1:{port}", "http://127.0.0.1:8080": service.address,
            "/etc/ssl/certs/": "", "/etc/ssl/private/": "", "/var/log/nginx/": ""}))
        process = shell.start("/usr/sbin/nginx", "-p", tmp_path, "-c", "nginx.conf",
                              "-e", "error.log", env={"NGINX": f"{listener.fileno()};"},
                              pass_fds=[listener.fileno()])
    yield port
    process.terminate()
    process.communicate(timeout=PATIENCE_S)
    shell.stop_all()


class Visitor(urllib.request.HTTPSHandler):
    """Keeps cookies as a browser does, and finds every host at nginx's port."""

    def __init__(self, port, folder):
        super().__init__()
        self.port, self.cookies = port, http.cookiejar.CookieJar()
        self.tls = ssl.create_default_context(cafile=folder / "intranet.example.pem")
        self.opener = urllib.request.OpenerDirector()
        self.opener.add_handler(self)
        self.opener.add_handler(urllib.request.HTTPCookieProcessor(self.cookies))

    def connect(self, host, timeout):
        connection = http.client.HTTPConnection(host)
        plain = socket.create_connection(("127.0.0.1", self.port), timeout)
        connection.sock = self.tls.wrap_socket(plain, server_hostname=host)
        return connection

    def https_open(self, request):
        return self.do_open(self.connect, request)

    def get(self, url, form=None, **headers):
        request = urllib.request.Request(url, form and urlencode(form).encode(), headers)
        with self.opener.open(request, timeout=PATIENCE_S) as response:
            return response.status, response.headers, response.read()


def upload(line, port, folder):
    """Runs a page's command in a bot's folder, and returns the answer."""
    (folder / ".curlrc").write_text(f'connect-to = "::127.0.0.1:{port}"\n'
                                    f'cacert = "{folder}/intranet.example.pem"\n')
    (folder / "bot").mkdir()
    # Longer than nginx takes by default, even when it is compressed.
    (folder / "bot/bot.py").write_text(dropper()["bot.py"] + f"# {os.urandom(2**20).hex()}\n")
    return subprocess.check_output(line, shell=True, cwd=folder / "bot", env={"CURL_HOME": folder},
                                   text=True, timeout=PATIENCE_S)


def take_part(ann, port, folder):
    """Joins, uploads and plays a trial. Returns the address of her page."""
    form = {"name": "Ann", "email": "ann@example.org"}
    assert ann.get(f"{PUBLIC}join", form, Origin="https://other.example")[0] == 403
    path = ann.get(f"{PUBLIC}join", form, Origin=ORIGIN)[1]["Location"]
    assert path.startswith("/cup/player/") and ann.get(f"{PUBLIC}join")[1]["Location"] == path
    page = ORIGIN + path
    line = text_of(re.search('id="curl">(.*?)</pre>', ann.get(page)[2].decode())[1])
    assert PUBLIC in line and "accepted" in upload(line, port, folder).lower()
    tried = ann.get(page.replace("?", "/trials?"), {"version": 1, "rival": "random"}, Origin=ORIGIN)
    assert tried[1]["Location"] == f"{path}#trials"
    wait_until(lambda: b"/trials/1/games/" in ann.get(page)[2])
    return page


def log_in_and_pause(host, link):
    assert host.get(f"{PUBLIC}host")[0] == 403
    assert host.get(link)[1]["Location"] == "/cup/host"
    token = re.search('name="token" value="(.*?)"', host.get(f"{PUBLIC}host")[2].decode())[1]
    paused = host.get(f"{PUBLIC}host", {"action": "pause", "token": token}, Origin=ORIGIN)
    assert paused[1]["Location"] == "/cup/host"


def test_a_contest_behind_nginx(tmp_path, service, nginx):
    links = re.findall(r"http\S+", service.links)
    assert all(link.startswith(PUBLIC) for link in links)
    visitor = Visitor(nginx, tmp_path)
    page = take_part(visitor, nginx, tmp_path)
    wait_for_games(service.user, "Ann", 1)
    log_in_and_pause(visitor, links[-1])
    assert [(cookie.path, cookie.secure) for cookie in visitor.cookies] == [("/cup/", True)] * 2

    pages = crawl(visitor.get, PUBLIC, [page, *links])
    for part in ("rules", "starters/", "games/", "host[?]player", "host/results.csv",
                 r"player/\w+/games/", r"player/\w+/trials/1/games/"):
        assert any(re.match(PUBLIC + part, address) for address in pages), part

    service.stop()
    assert visitor.get(page)[0] == visitor.get(links[-1])[0] == 502
    wait_until(lambda: (tmp_path / "cup.log").read_text().count('" 502 ') == 2)
    logs = "".join(path.read_text() for path in tmp_path.glob("*.log"))
    assert [link for link in (page, links[-1]) if link.partition("=")[2] in logs] == []


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="this machine has no systemd")
def test_systemd_finds_no_fault_in_the_unit(installed_tree, tmp_path):
    unit = (installed_tree / UNIT).read_text()
    copy = tmp_path / "sensei-ladder@cup.service"
    copy.write_text(unit.replace("ExecStart=sensei", f'ExecStart="{installed_tree}/bin/sensei"'))
    checked = subprocess.run(["systemd-analyze", "verify", "--man=no", copy], capture_output=True,
                             text=True, timeout=PATIENCE_S)
    assert checked.returncode == 0 and copy.name not in checked.stderr, checked.stderr
    users = (installed_tree / "lib/sysusers.d/sensei.conf").read_text()
    assert shlex.split(users)[1::3] == [setting(unit, "User"), setting(unit, "WorkingDirectory")]
