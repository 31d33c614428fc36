import assert from "node:assert/strict";
import { join } from "node:path";
import { AMPLE_TIME, browserTest } from "./support/harness.js";
import { Player } from "./support/player.js";

const BOT = `import sys
for tick, _ in enumerate(sys.stdin):
    print("thinking about", tick, file=sys.stderr)
    print("DOWN", flush=True)
`;

browserTest("a player tries a version in private, and steps through its log", async ({ sensei, open }) => {
  const server = await sensei.listen("ladder", "tetris", "--uploads", "--set", "ticks=5", ...AMPLE_TIME);
  const page = await open(`${server.url}/join`);
  await page.getByLabel("Name").fill("Ann");
  await page.getByLabel("E-mail").fill("ann@example.com");
  await page.getByRole("button", { name: "Join the ladder" }).click();
  await page.waitForURL(/code=/);
  sensei.write("bot.py", BOT);
  await page.getByLabel("Enter it at once").uncheck();
  await page.getByLabel("Choose a file").setInputFiles(join(sensei.folder, "bot.py"));
  await page.getByLabel("Beside").selectOption("Your version 1");
  await page.getByRole("button", { name: "Play" }).click();
  await page.locator("#trial-1").getByRole("link", { name: /^Ann/ }).waitFor();

  const referrers = [];
  await page.getByRole("link", { name: "Trial 1" }).click();
  const player = new Player(page);
  await player.pausedAt(5);
  page.on("request", (request) => referrers.push(request.headers().referer ?? ""));
  await player.press("ArrowLeft", 4);
  await page.waitForURL(/turn=4/);
  await page.reload();
  await player.pausedAt(4);
  assert.deepEqual(await player.texts("log"), ["thinking about 4\n"]);
  assert.deepEqual(await player.texts("reply"), ["DOWN"]);
  await page.getByRole("link", { name: "Your page" }).click();
  await page.getByRole("heading", { name: "Private trials" }).waitFor();
  assert.doesNotMatch(referrers.join(), /code=/);
});
