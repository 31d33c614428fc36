// The player away from its own page: two games in step, and opened from file://.
import assert from "node:assert/strict";
import { browserTest } from "./support/harness.js";
import { Player } from "./support/player.js";

const TWO_BOTS = ["run", "tetris", "greedy", "random", "--seed-list", 7, "--set", "ticks=500"];

browserTest("two replays of a seed play in step", async ({ sensei, open }) => {
  await sensei.run(...TWO_BOTS);
  const { url } = await sensei.listen("serve");
  const page = await open(`${url}/compare?a=greedy&b=random&turn=299#replays`);
  const player = new Player(page);
  await player.pausedAt(299);
  await player.press("ArrowRight", 300);
  const inputs = [];
  for (const { id } of await sensei.json("games"))
    inputs.push(`${(await sensei.run("trace", id, "--input", 0)).split("\n")[300]}\n`);
  assert.deepEqual(await player.texts("input"), inputs);
  assert.deepEqual(Object.keys(await player.chart()), ["greedy@1", "random@1", "Penalty"]);
  const labelOf1500 = (canvas) => Chart.getChart(canvas).options.scales.y.ticks.callback(1500);
  assert.equal(await page.locator(".replay-chart").evaluate(labelOf1500), "1.5K");
  await page.waitForURL(/a=greedy%401&b=random%401&.*tournament=tetris-1&seed=7&game_id=\d&turn=300#replays$/);
});

browserTest("an exported replay plays from file://, to its end", async ({ sensei, open }) => {
  await sensei.run(...TWO_BOTS);
  await sensei.run("export", "site");
  const page = await open(sensei.fileUrl("site/index.html"));
  await page.locator('a[href*="game"]').first().click();
  const player = new Player(page);
  await player.playsPast(0);
  await player.press("End", 500);
  await player.press("ArrowLeft", 499);
  assert.match((await player.texts("reply"))[0], /DOWN$/);
  assert.deepEqual((await player.chart())["greedy@1"].at(-1).x, 500);
  await page.waitForURL(/^file:.*\?turn=499$/);
  await page.reload();
  await player.pausedAt(499);
});

browserTest("a chart leads to a replay, which plays under a path", async ({ sensei, open }) => {
  await sensei.run(...TWO_BOTS);
  const { url } = await sensei.listen("serve", "--public-url", "https://intranet.example/cup/");
  const page = await open(`${url}/cup/bots/greedy`);
  const paths = [];
  page.on("request", (request) => paths.push(new URL(request.url()).pathname));
  await page.locator("[data-chart=thinking]").click();
  await page.waitForURL(/\/cup\/games\/\d/);
  const player = new Player(page);
  await player.playsPast(0);
  await player.press("End", 500);
  assert.deepEqual((await player.chart())["greedy@1"].at(-1).x, 500);
  assert.ok(paths.some((path) => path.includes("/frames/")));
  assert.deepEqual(
    paths.filter((path) => !path.startsWith("/cup/")),
    [],
  );
});
