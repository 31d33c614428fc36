import assert from "node:assert/strict";
import { AMPLE_TIME, browserTest, DESKTOP, PHONE, plugin } from "./support/harness.js";
import { Player } from "./support/player.js";

const HOSTILE_NAME = `<img src=x>"'&/${"long".repeat(10)}`;
const SHORT = ["--set", "ticks=60", ...AMPLE_TIME];

function playLeague(sensei) {
  const crasher = `${HOSTILE_NAME}=${plugin("segfault")}:turn=17`;
  return sensei.run("run", "tetris", "greedy", "random", crasher, "--name", "league", "--seeds", 3, "--seed", 1, ...SHORT);
}

const staleNotice = (page) => page.evaluate(() => getComputedStyle(document.body, "::after").content);

const chartSizes = (page) =>
  page.$$eval("canvas[data-chart]", (canvases) => canvases.map((canvas) => Chart.getChart(canvas).data.datasets[0].data.length));

browserTest("two clicks lead from the leaderboard to the turn of a crash", async ({ sensei, open }) => {
  await playLeague(sensei);
  const page = await open((await sensei.listen("serve")).url);
  await page.getByRole("link", { name: HOSTILE_NAME }).click();
  await page.getByRole("link", { name: "tick 17" }).first().click();
  await new Player(page).pausedAt(17);
  assert.match(await page.locator(".notice.bad").innerText(), /segmentation fault/);
});

browserTest("a form filters the standings by an attribute, and leads to those games", async ({ sensei, open }) => {
  await sensei.run("run", "royale", "rush", "idle", "--seeds", 4, "--seed", 1, ...AMPLE_TIME);
  const page = await open((await sensei.listen("serve")).url, PHONE);
  await page.getByLabel("Where").fill("start_hp < 60");
  await page.getByRole("button", { name: "Filter" }).click();
  const covered = Number((await page.locator("#covered").innerText()).match(/(\d+) of 8 games/)[1]);
  assert.ok(covered > 0 && covered < 8);
  await page.waitForLoadState();
  assert.ok((await page.getByLabel("Where").boundingBox()).width > 200, "a cut condition reads as another");
  await page.getByRole("link", { name: "These games" }).click();
  await page.waitForURL("**/games?*");
  assert.equal(await page.getByLabel("Where").inputValue(), "start_hp < 60");
  assert.equal(await page.locator("table.games tbody tr").count(), covered);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
});

browserTest("every page fits a phone and a desktop, and draws its charts", async ({ sensei, open }) => {
  await playLeague(sensei);
  await sensei.run("run", "royale", "rush", "idle", "twin=idle", "--name", "cup", "--format", "knockout", "--seeds", 1, "--seed", 1, ...AMPLE_TIME);
  await sensei.run("compare", "royale", "rush", "idle", "--name", "test", "--seeds", 4, "--seed", 1, ...AMPLE_TIME);
  await sensei.run("tune", "tetris", plugin("tunable"), "--param", "depth", "--param", "far", "--name", "night", "--games", 40, "--seeds", 1, "--seed", 1, ...SHORT);
  await sensei.run("pin", "league");
  const { url } = await sensei.listen("serve");
  const hostile = encodeURIComponent(HOSTILE_NAME);
  const charts = {
    "/tournaments": [], "/tournaments/league": [], "/tournaments/cup": [], "/tournaments/test": [5],
    "/tournaments/night": [2, 3, 3],
    "/bots": [], "/bots/rush": [8], [`/bots/${hostile}`]: [3], "/games": [], "/games/3": [],
    "/compare?a=rush&b=idle": [5, 4], [`/compare?a=greedy&b=${hostile}`]: [3],
  };
  for (const screen of [PHONE, { ...DESKTOP, colorScheme: "dark" }]) {
    const page = await open(url, screen);
    for (const [path, sizes] of Object.entries(charts)) {
      await page.goto(url + path);
      assert.deepEqual(await chartSizes(page), sizes, path);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), screen.viewport.width, path);
    }
  }
});

browserTest("on a phone, an axis has a label at each end, and they do not touch", async ({ sensei, open }) => {
  await sensei.run("run", "tetris", "greedy", "random", "--name", "solo", "--seed-list", "7,8", ...AMPLE_TIME);
  await sensei.run("run", "royale", "rush", "idle", "--name", "duel", "--seed-list", "7,8", ...AMPLE_TIME);
  const { url } = await sensei.listen("serve");
  for (const name of ["solo", "duel"]) {
    const page = await open(`${url}/tournaments/${name}`, PHONE);
    const boxes = await page.locator(".standings .axis text:visible").evaluateAll((all) => all.map((label) => label.getBoundingClientRect().toJSON()));
    assert.equal(boxes.length, 2, name);
    assert.ok(boxes[0].right < boxes[1].left, name);
  }
});

browserTest("an open leaderboard follows a run, and keeps the reader's place", async ({ sensei, open, allow }) => {
  const server = await sensei.listen("serve");
  const page = await open(server.url);
  await page.getByText("No results yet").waitFor();
  await page.clock.install();
  await page.reload();
  const refreshed = async (locator) => {
    while (!(await locator.isVisible())) await page.clock.runFor(1000);
  };
  await playLeague(sensei);
  const greedy = page.getByRole("link", { name: "greedy" });
  await refreshed(greedy);
  await greedy.focus();
  await sensei.run("run", "tetris", "--name", "league", "--seeds", 5);
  await refreshed(page.locator(".figures").getByText("15", { exact: true }));
  assert.equal(await page.evaluate(() => document.activeElement.textContent), "greedy@1");

  allow(/ERR_CONNECTION|ERR_EMPTY/);
  await server.stop();
  await refreshed(page.locator("body.stale"));
  assert.match(await staleNotice(page), /the server does not answer/);
});

browserTest("the open page of a deleted tournament says so, and stops saying that it runs", async ({ sensei, open, allow }) => {
  await sensei.run("run", "tetris", "random", "--name", "cup", "--seeds", 2, "--seed", 1, "--shard", "1/2", ...SHORT);
  const page = await open(`${(await sensei.listen("serve")).url}/tournaments/cup`);
  await page.getByText("Running").waitFor();
  allow(/status of 404/);
  await sensei.run("delete", "cup", "--yes");
  await page.locator("body.stale").waitFor();
  assert.match(await staleNotice(page), /this tournament has been deleted/);
  assert.equal(await page.getByText("Running").isVisible(), false);
});

browserTest("games are filtered without JavaScript, by keyboard", async ({ sensei, open }) => {
  await playLeague(sensei);
  const page = await open(`${(await sensei.listen("serve")).url}/games`, { javaScriptEnabled: false });
  assert.equal(await page.locator("tbody tr").count(), 9);
  await page.getByLabel("Order").selectOption("highest");
  await page.getByLabel("Bot", { exact: true }).fill("greedy");
  await page.keyboard.press("Enter");
  await page.waitForURL(/bot=greedy.*sort=highest/);
  assert.equal(await page.locator("tbody tr").count(), 3);
  assert.equal(await page.getByLabel("Order").inputValue(), "highest");
});

browserTest("a click on a seed's bar plays its two games side by side", async ({ sensei, open }) => {
  await playLeague(sensei);
  const { url } = await sensei.listen("serve");
  const page = await open(`${url}/compare?a=greedy&b=random`);
  const chart = page.locator("canvas[data-chart=seeds]");
  const { seed } = JSON.parse(await chart.getAttribute("data-values")).at(-1);
  await chart.click({ position: { x: (await chart.boundingBox()).width * 0.9, y: 100 } });
  await page.getByRole("heading", { name: `Side by side on seed ${seed}` }).waitFor();
  await new Player(page).playsPast(0);
  assert.deepEqual(await page.locator(".replay-name").allInnerTexts(), ["greedy@1", "random@1"]);
});

browserTest("the choice of theme lasts", async ({ sensei, open }) => {
  const page = await open((await sensei.listen("serve")).url, { colorScheme: "light" });
  const scheme = () => page.evaluate(() => getComputedStyle(document.documentElement).colorScheme);
  assert.equal(await scheme(), "light");
  await page.getByRole("button", { name: "light and dark" }).click();
  await page.reload();
  assert.equal(await scheme(), "dark");
});

browserTest("an export opens from a folder, with its chart and its replays", async ({ sensei, open }) => {
  await sensei.run("compare", "tetris", "greedy", "random", "--seeds", 3, "--seed", 1, "--margin", 1, "--cap", 500, ...SHORT);
  await sensei.run("export", "site", "--replays", 2);
  const page = await open(sensei.fileUrl("site/index.html"));
  assert.deepEqual(await chartSizes(page), [4]);
  await page.getByRole("link", { name: /^Game/ }).first().click();
  await new Player(page).playsPast(0);
  await page.getByRole("link", { name: "tetris-1" }).click();
  await page.getByRole("heading", { name: "Standings" }).waitFor();
});
