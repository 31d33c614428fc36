import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { PHONE, browserTest } from "./support/harness.js";

const NAME = '<img src=x>李 "&';

async function host(sensei, ...words) {
  const server = await sensei.listen("host", "tetris", "--name", "Cup", ...words);
  [server.hostUrl] = await server.printed(/http:\S+key=\w+/);
  return server;
}

async function register(page, name, email = "a@example.com") {
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("E-mail").fill(email);
  await page.getByRole("button", { name: "Join the event" }).click();
}

async function send(url, fields, headers) {
  const response = await fetch(url, { method: "POST", body: new URLSearchParams(fields), headers, redirect: "manual" });
  assert.equal(response.status, 303, await response.text());
}

async function join(server, names) {
  for (const name of names) await send(`${server.url}/codenjoy-contest/register`, { name, email: "first.last@mail.example.com" });
}

async function waitForEvent(server, isReached) {
  while (!isReached((await (await fetch(`${server.url}/api/projector`)).json()).event)) await setTimeout(10);
}

function act(server, fields) {
  return send(`${server.url}/host`, fields, { Authorization: `Bearer ${server.hostUrl.split("=")[1]}` });
}

/** Plays from within the page, as the official JavaScript client can. With `null` it never replies. */
function connectBot(page, reply) {
  return page.evaluate((text) => {
    const board = document.getElementById("board-url").textContent;
    const socket = new WebSocket(
      board.replace("http", "ws").replace("board/player/", "ws?user=").replace("?code=", "&code="),
    );
    socket.onmessage = () => text === null || socket.send(text);
  }, reply);
}

function click(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

browserTest("a player registers, plays, and is brought back by the cookie", async ({ sensei, open, allow }) => {
  allow(/status of 400/);
  const server = await host(sensei, "--start", "--tick-ms", 50);
  const page = await open(`${server.url}/join`);
  await register(page, NAME, "nonsense");
  await page.getByRole("alert").getByText("not an e-mail address").waitFor();
  assert.equal(await page.getByLabel("Name").inputValue(), NAME);

  const requests = [];
  page.on("request", (request) => requests.push(request.allHeaders().catch(() => ({}))));
  await register(page, NAME);
  await page.getByRole("heading", { name: NAME }).waitFor();
  const boardUrl = page.url();
  assert.equal(await page.locator("#board-url").textContent(), boardUrl);
  await page.getByText("Not connected").waitFor();
  await connectBot(page, "<b>left act(6) down");
  await page.locator("#understood").getByText("LEFT,ACT(2),DOWN").waitFor();
  assert.equal(await page.locator("#reply").textContent(), "<b>left act(6) down");
  await page.getByRole("img", { name: /^Score [1-9]/ }).waitFor();
  await connectBot(page, "");
  await page.getByText("1 older connection still open").waitFor();

  await page.getByRole("link", { name: "Rules" }).click();
  await page.getByRole("img", { name: "T, position 4" }).waitFor();
  assert.ok((await Promise.all(requests)).every((headers) => !headers.referer?.includes("code=")));
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await page.waitForURL(boardUrl);
});

browserTest("a player joins by another address than the public one, among others' cookies", async ({ sensei, open }) => {
  const server = await sensei.listen("host", "tetris", "--start", "--public-url", "https://localhost:1");
  const page = await open(`${server.url}/join`);
  await page.evaluate(() => (document.cookie = 'prefs={"theme": "dark", "open": [1, 2]}; path=/'));
  await register(page, "Ada");
  await page.getByRole("heading", { name: "Ada" }).waitFor();
  const boardUrl = page.url();
  assert.equal(await page.locator("#board-url").textContent(), boardUrl.replace(server.url, "https://localhost:1"));
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await page.waitForURL(boardUrl);

  const socketUrl = boardUrl.replace("http", "ws").replace("board/player/", "ws?user=").replace("?code=", "&code=");
  const chosen = await page.evaluate((url) => {
    const socket = new WebSocket(url, ["game.v1", "chat"]);
    return new Promise((resolve) => (socket.onopen = socket.onerror = () => resolve(socket.protocol)));
  }, socketUrl);
  assert.equal(chosen, "game.v1");
});

browserTest("the player and the host see a stalled bot, until it is restarted", async ({ sensei, open }) => {
  const server = await host(sensei, "--start", "--tick-ms", 50);
  const [page, controls] = [await open(`${server.url}/join`), await open(server.hostUrl)];
  await register(page, "Ada");
  await page.getByRole("heading", { name: "Ada" }).waitFor();
  await connectBot(page, null);
  await page.getByText("Restart it to play on now.").waitFor();
  await controls.getByRole("row", { name: "Ada" }).getByText("Stalled").waitFor();
  await connectBot(page, "down");
  await page.locator("#stalled").waitFor({ state: "detached" });
  await controls.getByRole("row", { name: "Ada" }).getByText("Connected", { exact: true }).waitFor();
});

browserTest("the host runs a round through to the podium", async ({ sensei, open }) => {
  const server = await host(sensei, "--bot", "greedy");
  const [controls, projector] = [await open(server.hostUrl), await open(`${server.url}/projector`)];
  controls.on("dialog", (dialog) => dialog.accept());
  assert.equal(controls.url(), `${server.url}/host`);
  await click(controls, "Classic");
  await controls.getByText("Lasts 15 min. A perfect bot reaches level 10, and never meets S, Z or T.").waitFor();
  await click(controls, "Fast final");
  await controls.getByText("level 19, and meets every piece").waitFor();

  // What the host is typing survives the page's updates.
  await controls.getByLabel("Its tick").fill("20");
  await register(await open(`${server.url}/join`), NAME);
  await controls.getByRole("rowheader", { name: NAME }).waitFor();
  assert.equal(await controls.locator(":focus").inputValue(), "20");

  await click(controls, "Start round 1");
  await projector.getByRole("timer").waitFor();
  await projector.getByRole("img", { name: /^Score [1-9]/ }).nth(1).waitFor();
  assert.deepEqual((await projector.locator(".ranking .rank").allTextContents()).sort(), ["", "1"]);
  await click(controls, "End the event");
  await projector.getByRole("list", { name: "Podium" }).getByText(NAME).waitFor();

  await controls.getByRole("link", { name: "Results" }).click();
  await controls.getByRole("list", { name: "Podium" }).getByText(NAME).waitFor();
  await controls.getByRole("row", { name: NAME }).getByRole("link").click();
  await controls.waitForURL(/\/games\/\d+$/);
});

browserTest("the host is asked first, and a refusal does not outlast its cause", async ({ sensei, open, allow }) => {
  allow(/status of 400/);
  const server = await host(sensei, "--tick-ms", 5);
  await join(server, ["Ada"]);
  const page = await open(server.hostUrl);
  const answer = async (name, accept) => {
    // A dialog that opens at once holds up the click, so the answer must not wait for that.
    const answered = page.waitForEvent("dialog").then(async (dialog) => {
      await (accept ? dialog.accept() : dialog.dismiss());
      return dialog.message();
    });
    const [message] = await Promise.all([answered, click(page, name)]);
    return message;
  };

  await page.getByLabel("Join code").fill("sesame");
  await click(page, "Set the code");
  await page.getByText("The join code is saved.").waitFor();
  assert.ok(await page.getByLabel("A new join code").evaluate((input) => input.validity.valueMissing));
  assert.match(await answer("Remove the code", false), /^Remove the join code\?/);
  await page.reload();
  await page.getByText("needs a code").waitFor();
  await answer("Remove the code", true);
  await page.getByText("needs a code").waitFor({ state: "detached" });

  await page.getByLabel("Ticks in the round").fill("1000000");
  await click(page, "Start round 1");
  await page.getByRole("button", { name: "Extend the round" }).click();
  await page.getByRole("alert").getByText("this one has 1,000,000 already").waitFor();
  await page.getByRole("button", { name: "Pause" }).dblclick({ delay: 200 });
  await page.getByText("Paused").waitFor();
  assert.equal(await page.getByRole("alert").count(), 0);

  await click(page, "Extend the round");
  await page.getByRole("alert").hover();
  await act(server, { action: "stop-round" });
  await page.getByRole("alert").waitFor({ state: "detached" });
  assert.match(await answer("End the event", true), /The podium:\n1\. Ada: \d+ \(round 1\)/);
  await page.getByRole("button", { name: "Reopen the event" }).waitFor();
});

browserTest("an answer counts only for what was asked, whatever a co-host has done since", async ({ sensei, open }) => {
  const server = await host(sensei, "--tick-ms", 5, "--set", "ticks=1000000");
  await join(server, ["Ada"]);
  await act(server, { action: "start-round" });
  const page = await open(server.hostUrl);
  const opened = page.waitForEvent("dialog");
  const clicked = click(page, "End the round now"); // which the open dialog may hold up
  const first = await opened;
  assert.match(first.message(), /^End round 1 now/);
  await act(server, { action: "replay", round: 1 });
  await waitForEvent(server, (event) => event.ticks > 0);
  const [second] = await Promise.all([page.waitForEvent("dialog"), first.accept()]);
  assert.match(second.message(), /^Something has changed meanwhile\.\s+End round 2 now/);
  await Promise.all([second.accept(), clicked]);
  await page.getByText("After round 2").waitFor();
});

browserTest("a double click and a reload cost nobody a link", async ({ sensei, open }) => {
  const server = await host(sensei);
  const page = await open(`${server.url}/join`);
  await page.getByLabel("Name").fill("Ada");
  await page.getByLabel("E-mail").fill("a@example.com");
  await page.getByRole("button", { name: "Join the event" }).dblclick();
  await page.waitForURL(/code=/);
  const firstLink = page.url();

  await page.goto(server.hostUrl);
  await page.getByRole("link", { name: "Manage Ada" }).click();
  await click(page, "Issue a new link");
  const link = await page.locator("#board-url").textContent();
  await page.reload();
  assert.equal(await page.locator("#board-url").textContent(), link);
  assert.deepEqual([(await fetch(firstLink)).status, (await fetch(link)).status], [403, 200]);
});

/** The words within the element that are split over lines, or reach beyond the window. */
function spoiltWords(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const spoilt = [];
  while (walker.nextNode())
    for (const word of walker.currentNode.data.matchAll(/\S+/g)) {
      const range = new Range();
      range.setStart(walker.currentNode, word.index);
      range.setEnd(walker.currentNode, word.index + word[0].length);
      if (range.getClientRects().length > 1 || range.getBoundingClientRect().right > innerWidth) spoilt.push(word[0]);
    }
  return spoilt;
}

browserTest("seven tied winners, the roster and the menu are shown whole", async ({ sensei, open }) => {
  const names = ["Alexander", "Wolfeschlegelsteinhausen", "Maria de los Angeles Fernandez", "Bo", "Cy", "Di", "Ed"];
  const server = await host(sensei);
  await join(server, names);
  await act(server, { action: "start-round", ticks: 1, "turn-ms": 1 });
  const phone = await open(server.hostUrl, PHONE);
  await phone.getByText("After round 1").waitFor();
  for (const width of [1024, 844, 720, PHONE.viewport.width]) {
    await phone.setViewportSize({ ...PHONE.viewport, width });
    for (const part of ["#players", ".masthead nav"])
      assert.deepEqual(await phone.locator(part).evaluate(spoiltWords), [], `${part} at ${width}`);
  }
  await act(server, { action: "end" });
  const wall = await open(server.url, { viewport: { width: 1024, height: 768 } });
  for (const page of [phone, wall])
    for (const path of ["/projector", "/tournaments/Cup"]) {
      await page.goto(server.url + path);
      assert.deepEqual(await page.locator(".podium strong").allTextContents(), names);
      assert.deepEqual(await page.locator(".podium").evaluate(spoiltWords), [], path);
    }
});

browserTest("three steps break no name in capitals, and none that is one long word", async ({ sensei, open }) => {
  const server = await host(sensei);
  // Even an idle glass scores, so the sum ranks the players by when they came.
  for (const name of ["MOHAMMADOU", "Bo", "Cy"]) {
    await join(server, [name]);
    await act(server, { action: "start-round", ticks: 20, "turn-ms": 1 });
    await waitForEvent(server, (event) => event.phase === "break");
  }
  await act(server, { action: "end", by: "sum" });
  const { leaders } = await (await fetch(`${server.url}/api/projector`)).json();
  const pages = [await open(`${server.url}/projector`), await open(server.url, PHONE)];
  for (const name of ["MOHAMMADOU", "Alexandrina", "alexander.hamilton@example.com"]) {
    await act(server, { action: "rename", player: leaders[0].id, name });
    for (const page of pages) {
      while (!(await page.locator(".podium").textContent()).includes(name)) await page.reload();
      assert.equal(await page.locator(".podium li").count(), 3);
      assert.deepEqual(await page.locator(".podium").evaluate(spoiltWords), [], page.url());
    }
  }
});

browserTest("the pages fit a phone, and say when the server is gone", async ({ sensei, open, allow }) => {
  allow(/ERR_(CONNECTION|EMPTY|SOCKET)/);
  const server = await host(sensei, "--start", "--tick-ms", 100, "--bot", "greedy");
  const page = await open(`${server.url}/join`, PHONE);
  await register(page, "W".repeat(40));
  await page.waitForURL(/code=/);
  for (const url of [page.url(), server.hostUrl, `${server.url}/rules`, `${server.url}/projector`]) {
    await page.goto(url);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width, url);
  }
  await server.stop();
  await page.getByText("The server does not answer").waitFor();
});
