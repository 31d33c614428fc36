import assert from "node:assert/strict";
import { AMPLE_TIME, browserTest } from "./support/harness.js";

const MARKUP_NAME = "<b>mine</b>";

/** Waits until the chart has these lines in colour. */
const showsInColour = (page, names) =>
  page.waitForFunction((wanted) => {
    const legend = Chart.getChart(document.querySelector("#history canvas"))?.legend.legendItems;
    return legend?.map((item) => item.text).sort().join() === wanted;
  }, names.join());

browserTest("a ladder's chart follows one bot while others enter, and is exported", async ({ sensei, open }) => {
  const play = (...bots) => sensei.run("ladder", "tetris", ...bots, "--set", "ticks=5", ...AMPLE_TIME, "--games", 6);
  await play("greedy", "random");
  const page = await open((await sensei.listen("serve")).url);
  await showsInColour(page, ["greedy", "random"]);

  await page.getByLabel("Follow").selectOption("random");
  await showsInColour(page, ["random"]);
  await play(`${MARKUP_NAME}=beam:width=1`);
  await page.getByRole("option", { name: MARKUP_NAME }).waitFor({ state: "attached" });
  assert.equal(await page.getByLabel("Follow").inputValue(), "random");
  await showsInColour(page, ["random"]);

  await sensei.run("export", "site", "--replays", 1);
  await page.goto(sensei.fileUrl("site/index.html"));
  await showsInColour(page, [MARKUP_NAME, "greedy", "random"]);
});

browserTest("a player with a house bot's name has a label of their own", async ({ sensei, open }) => {
  const { url } = await sensei.listen("ladder", "tetris", "random", "--uploads", "--set", "ticks=1", ...AMPLE_TIME);
  const joined = await fetch(`${url}/join`, { method: "POST", body: new URLSearchParams({ name: "random", email: "r@example.com" }) });
  const body = new FormData();
  body.set("bot", new Blob(["import sys\nfor _ in sys.stdin:\n    print('DOWN', flush=True)\n"]), "bot.py");
  await fetch(`${joined.url.replace("/player/", "/api/hand-in/")}&wait=yes`, { method: "POST", body });
  await showsInColour(await open(url), ["random", "random-2"]);
});
