import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { AMPLE_TIME, browserTest, DESKTOP, PHONE, plugin } from "./support/harness.js";
import { Player } from "./support/player.js";

const HOSTILE_NAME = `<img src=x>"'&`;

/** Its penalties are in turns 30 and 450, and it crashes in 520. Returns the game's address. */
async function serveNarrator(sensei) {
  const bot = `${HOSTILE_NAME}=${plugin("narrator")}:turn=520`;
  await sensei.run(
    "run",
    "tetris",
    bot,
    "--seed-list",
    7,
    "--set",
    "ticks=600",
    "--set",
    "size=64",
    ...AMPLE_TIME,
  );
  return `${(await sensei.listen("serve")).url}/games/1`;
}

async function serveDuel(sensei) {
  await sensei.run("run", "royale", "rush", "idle", "--seed-list", -7, "--jobs", 1, ...AMPLE_TIME);
  return `${(await sensei.listen("serve")).url}/games/1`;
}

browserTest(
  "a replay plays by itself, and follows its buttons, keys and slider",
  async ({ sensei, open }) => {
    const page = await open(await serveNarrator(sensei));
    const player = new Player(page);
    await player.playsPast(0);
    await page.getByRole("button", { name: "Pause" }).click();
    await player.press("Home", 0);
    const first = await player.pictures();
    await page.getByRole("button", { name: "Step forward" }).click();
    await player.pausedAt(1);
    assert.notDeepEqual(await player.pictures(), first);
    await player.press("Shift+ArrowRight", 11);
    await page.getByRole("slider").fill("400");
    await player.pausedAt(400);
    await player.press("ArrowLeft", 399);
    assert.deepEqual(await player.texts("reply"), ["<b>399</b>"]);
    await page.waitForURL(/\?turn=399$/);
    await page.keyboard.press("+");
    assert.equal(await page.getByLabel("Speed").inputValue(), "2");
    await page.getByLabel("Speed").selectOption("256");
    await player.press("Space", 600);
    assert.deepEqual(await player.texts("reply"), ["The game is over"]);
  },
);

browserTest("Space plays after a click, and presses a button that Tab reached", async ({ sensei, open }) => {
  const page = await open(`${await serveNarrator(sensei)}?turn=5`);
  const player = new Player(page);
  const playing = page.locator('.replay[data-state="playing"]');
  for (const name of ["Step forward", "Step back", "To the start", "light and dark"]) {
    await page.getByRole("button", { name }).click();
    await page.keyboard.press("Space");
    await playing.waitFor();
    await page.keyboard.press("Space");
    await playing.waitFor({ state: "detached" });
  }
  await page.getByRole("button", { name: "To the start" }).click();
  await player.press("Shift+ArrowRight", 10);
  await page.keyboard.press("Tab");
  await player.press("Space", 9);
});

browserTest("a duel has room for a traceback, and says where a log is gone", async ({ sensei, open }) => {
  const source = `import sys
def skip(count): return [input() for _ in range(count)]
def think(turn): return print("x" * 999_999, file=sys.stderr, flush=True) if turn < 8 else {}["castle"]
sites = len(skip(int(input())))
for turn in range(9):
    skip(1 + sites)
    skip(int(input()))
    think(turn)
    print("WAIT\\nTRAIN", flush=True)
`;
  sensei.write("mine.py", source);
  await sensei.run("run", "royale", "./mine.py", "idle", "--seed-list", 7, "--jobs", 1, ...AMPLE_TIME);
  const { url } = await sensei.listen("serve");
  for (const screen of [DESKTOP, PHONE]) {
    const page = await open(`${url}/games/1?turn=8`, screen);
    const player = new Player(page);
    await player.pausedAt(8);
    const box = page.locator(".replay-log").first();
    assert.match(await box.innerText(), /Traceback[^]*KeyError: 'castle'/);
    const sizes = await box.evaluate((pre) => [pre.clientHeight, pre.scrollHeight - pre.scrollTop]);
    assert.ok(sizes[0] > 200 && sizes[1] <= sizes[0] + 1, `${sizes}`);
    await player.press("ArrowLeft", 7);
    await player.press("ArrowLeft", 6);
    assert.deepEqual(await player.texts("log"), ["Not kept: this part of the log was left out", "Nothing"]);
  }
});

browserTest("a replay does not wait for Chart.js", async ({ sensei, open }) => {
  const address = await serveDuel(sensei);
  const page = await open(new URL("/bots", address).href);
  const withheld = new Promise((resolve) => page.route(/chart\.min\.js$/, resolve));
  await page.goto(address, { waitUntil: "commit" });
  const player = new Player(page);
  await page.locator(".replay-slider").waitFor();
  await player.playsPast(0);
  await (await withheld).continue();
  assert.ok("rush@1" in (await player.chart()));
});

browserTest(
  "a link to a turn shows what the bot saw, answered and logged, as text",
  async ({ sensei, open }) => {
    const page = await open(`${await serveNarrator(sensei)}?turn=210`);
    const player = new Player(page);
    await player.pausedAt(210);
    const inputs = (await sensei.run("trace", 1, "--input", 0)).split("\n");
    assert.deepEqual(await player.texts("input"), [`${inputs[210]}\n`]);
    assert.deepEqual(await player.texts("reply"), ["<b>210</b>"]);
    assert.deepEqual(await player.texts("log"), ["</script><img src=x>210\n"]);
    assert.deepEqual(await player.texts("name"), [`${HOSTILE_NAME}@1`]);
    assert.match((await player.texts("thinking"))[0], /^thought .*s$/);
    assert.equal(await page.locator("main img, main b").count(), 0);
    await page.locator(".game-log").getByRole("link", { name: "20", exact: true }).click();
    await player.pausedAt(20);

    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByText("Download the trace").click(),
    ]);
    assert.equal(readFileSync(await download.path(), "utf8"), await sensei.run("trace", 1));
  },
);

browserTest(
  "penalties and the fault are marked, and a key or a click goes to them",
  async ({ sensei, open }) => {
    const page = await open(`${await serveNarrator(sensei)}?turn=0`);
    const player = new Player(page);
    const { Penalty, Fault } = await player.chart();
    assert.deepEqual(
      [...Penalty, ...Fault].map((mark) => mark.x),
      [30, 450, 520],
    );
    await player.press("n", 30);
    assert.match((await player.texts("setback"))[0], /^Penalty: resets 1/);
    await player.press("n", 450);
    await player.press("n", 520);
    assert.match((await player.texts("setback"))[0], /^Crashed: .*SIGABRT/);
    await page.keyboard.press("n");
    await page.getByText("No later penalty").waitFor();
    await player.press("p", 450);
    await player.clickChart(32);
    await player.pausedAt(30);
    await player.clickChart(250);
    await page.getByText(/^Tick (249|250|251) of 600$/).waitFor();
  },
);

browserTest(
  "without JavaScript the page has the result, and its command plays the same game",
  async ({ sensei, open }) => {
    const page = await open(await serveDuel(sensei), { javaScriptEnabled: false });
    assert.equal(await page.locator(".replay").isVisible(), false);
    const text = await page.locator("main").innerText();
    for (const part of [
      "rush@1 vs idle@1",
      "Warnings",
      "Mean thinking",
      "Peak memory",
      "sensei debug 1 --seat 1",
    ])
      assert.ok(text.includes(part), part);
    const scores = async () =>
      (await sensei.json("games")).map(({ seed, players }) => [
        seed,
        players.map((one) => one.score),
      ]);
    const before = await scores();
    await sensei.run(...text.match(/sensei (run .*)/)[1].split(" "));
    assert.deepEqual(await scores(), before);
  },
);

browserTest(
  "Code Royale moves smoothly, and tells what is under the pointer",
  async ({ sensei, open }) => {
    const address = await serveDuel(sensei);
    const page = await open(`${address}?turn=1`);
    const player = new Player(page);
    await player.pausedAt(1);
    assert.equal((await player.texts("reply")).length, 2);
    const [, { frame }, { frame: next }] = await (
      await fetch(`${address.replace("/games", "/api/games")}/frames/0`)
    ).json();
    const [, , , x, y] = frame.units[0];
    const canvas = page.locator(".replay-canvas");
    const { width, height } = await canvas.boundingBox();
    await canvas.hover({
      position: { x: (x * width) / 1920, y: height - ((1000 - y) * width) / 1920 },
    });
    await page.getByText(/rush@1's queen\s+\d+ of \d+ HP/).waitFor();

    const halfway = await page.evaluate(
      async (scene) => {
        const { royale } = await import("/static/replay/royale.js");
        const pointer = { x: scene.frame.units[0][3], y: scene.frame.units[0][4] + 200 };
        return royale
          .inspect({ width: 1920, height: 1270 }, { ...scene, pointer, progress: 0.25 })
          .at(-1);
      },
      { frame, next },
    );
    const [, , , nextX, nextY] = next.units[0];
    assert.notDeepEqual([nextX, nextY], [x, y]);
    assert.equal(
      halfway,
      `At ${Math.round(x + (nextX - x) / 4)}, ${Math.round(y + (nextY - y) / 4)}`,
    );
  },
);

browserTest("an arena game has 250 turns, and a new knight has all its 25 HP", async ({ sensei, open }) => {
  // With no income, it can pay for one batch only, which the queen survives.
  const oneBatch = "once=cmd:sh once.sh";
  sensei.write("once.sh", "exec yes 'BUILD 0 BARRACKS-KNIGHT\nTRAIN 0'");
  await sensei.run("run", "royale", oneBatch, "idle", "--seed-list", 7, "--set", "league=3", "--set", "rules=arena", ...AMPLE_TIME);
  const address = `${(await sensei.listen("serve")).url}/games/1`;
  const frames = await (await fetch(`${address.replace("/games", "/api/games")}/frames/0`)).json();
  const { frame } = frames.find((one) => one.frame.units.length > 2);
  const page = await open(`${address}?turn=${frame.turn}`);
  const player = new Player(page);
  await player.pausedAt(frame.turn);
  const [, , , x, y] = frame.units[2];
  const canvas = page.locator(".replay-canvas");
  const { width, height } = await canvas.boundingBox();
  await canvas.hover({ position: { x: (x * width) / 1920, y: height - ((1000 - y) * width) / 1920 } });
  await page.getByText(/knight\s+25 of 25 HP/).waitFor();
  await player.press("End", 250);
});

browserTest(
  "on a phone the picture fits, is sharp, and follows the theme",
  async ({ sensei, open }) => {
    const page = await open(await serveDuel(sensei), { ...PHONE, reducedMotion: "reduce" });
    const player = new Player(page);
    await player.pausedAt(0);
    await player.chart();
    assert.equal(
      await page.evaluate(() => document.documentElement.scrollWidth),
      PHONE.viewport.width,
    );
    assert.equal(
      await page.locator(".replay-canvas").evaluate((canvas) => canvas.width / canvas.clientWidth),
      2,
    );
    const light = await player.pictures();
    await page.getByLabel("Switch between light and dark").click();
    assert.notDeepEqual(await player.pictures(), light);
  },
);

browserTest(
  "scrubbing loads one page at a time, and a lost game is reported",
  async ({ sensei, open, allow }) => {
    await sensei.run(
      "run",
      "tetris",
      "random",
      "--seeds",
      1,
      "--name",
      "long",
      "--set",
      "ticks=20000",
      ...AMPLE_TIME,
    );
    const page = await open(`${(await sensei.listen("serve")).url}/games/1?turn=0`);
    const player = new Player(page);
    await player.pausedAt(0);
    const pages = [];
    page.on("request", (request) => pages.push(...(request.url().match(/\w+\/\d+$/) ?? [])));
    await page.getByRole("slider").evaluate((slider) => {
      for (let turn = 1000; turn <= 19000; turn += 1000) {
        slider.value = turn;
        slider.dispatchEvent(new Event("input"));
      }
    });
    await player.pausedAt(19000);
    assert.deepEqual(pages, ["frames/5", "frames/95", "inputs/95"]);

    await page.getByLabel("Speed").selectOption("256");
    await page.getByRole("button", { name: "Play", exact: true }).click();
    await player.pausedAt(20000);
    assert.deepEqual(pages.slice(3), ["frames/96", "frames/97", "frames/98", "frames/99"]);

    allow(/status of 404/);
    await sensei.run("delete", "long", "--yes");
    await page.getByRole("slider").fill("10000");
    await page.getByText(/Cannot load this tick: there is no game 1/).waitFor();
  },
);
