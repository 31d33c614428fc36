"""Handing in bots to a running `sensei host`."""
import http.client
import io
import json
import tarfile
import zipfile

from harness import PATIENCE_S, wait_until


def dropper(reply="DOWN", before=""):
    """A bot in Python. `before` runs on each turn, and may use `turn`."""
    return {"bot.py": f"import sys\nfor turn, _ in enumerate(sys.stdin):\n    {before or 'pass'}\n"
                      f"    print({reply!r}, flush=True)\n"}


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return {"kit.zip": packed.getvalue()}


def tarred(files):
    """A file's content may be a dict of the entry's attributes instead."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz", compresslevel=1) as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            if isinstance(content, dict):
                for attribute, value in content.items():
                    setattr(entry, attribute, value)
                content = b""
            entry.size = len(as_bytes(content))
            archive.addfile(entry, io.BytesIO(as_bytes(content)))
    return {"kit.tar.gz": packed.getvalue()}


def address(player, code=None):
    return f"/api/hand-in/{player.id}?code={code or player.code}"


def send(player, files, code=None, chunked=False, **parameters):
    """(status, JSON) of the upload itself."""
    part = b'--cut\r\nContent-Disposition: form-data; name="bot"; filename="%s"\r\n\r\n%s\r\n'
    body = b"".join(part % (name.encode(), as_bytes(content)) for name, content in files.items())
    body += b"--cut--\r\n"
    connection = http.client.HTTPConnection("127.0.0.1", player.host.port, timeout=PATIENCE_S)
    path = address(player, code) + "".join(f"&{name}={text}" for name, text in parameters.items())
    connection.request("POST", path, iter([body]) if chunked else body,
                       {"Content-Type": "multipart/form-data; boundary=cut"})
    response = connection.getresponse()
    answer = response.status, json.loads(response.read())
    connection.close()
    return answer


def state(player):
    return player.host.json(address(player))


def verdict(player):
    return wait_until(lambda: (now := state(player))["upload"] != "checking" and now)


def hand_in(player, files, expect="accepted", **parameters):
    status, answer = send(player, files, **parameters)
    assert status == 202, answer
    now = verdict(player)
    assert now["upload"] == expect, now
    return now


def choose(player, version, status=303):
    path = player.page.replace("?", "/bot?")
    assert player.host.request(path, {"version": version}).status == status
    return state(player)
