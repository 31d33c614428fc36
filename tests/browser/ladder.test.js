import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { AMPLE_TIME, browserTest, PHONE } from "./support/harness.js";

const PROJECTOR = { viewport: { width: 1920, height: 1080 }, colorScheme: "dark" };
const JOIN_CODE = "snow";

// Each seat reads a number, and scores what it replies. Placement takes 40 games, so it must start fast.
const REFEREE = 'shift; for bot; do echo 10 | "$bot"; done';

// It builds nothing, and so loses to any bot that trains knights.
const IDLE_QUEEN = `#include <stdio.h>
static int skip(int count) {
    int value = 0;
    while (count--)
        if (scanf("%d", &value) != 1) return -1;
    return value;
}
int main(void) {
    int sites = skip(1);
    for (skip(4 * sites); skip(5 * skip(2 + 7 * sites + 1)) >= 0; fflush(stdout)) {
        fputs("my own note\\n", stderr);
        puts("WAIT\\nTRAIN");
    }
}
`;

const adder = (gain) => `#include <stdio.h>
int main(void) {
    for (int number; scanf("%d", &number) == 1; fflush(stdout)) {
        fputs("my own note\\n", stderr);
        printf("%d\\n", number + ${gain});
    }
}
`;

const fitsItsWindow = (page) => page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);

async function openAsHost({ sensei, open }, ...words) {
  const server = await sensei.listen(...words, "--name", "Winter cup", "--closes", "2099-01-15 18:00",
    ...AMPLE_TIME, "--set", "first-turn-ms=60000");
  const host = await open((await server.printed(/http\S+host\?key=\w+/))[0]);
  host.on("dialog", (dialog) => dialog.accept());
  await host.getByLabel("Join code").fill(JOIN_CODE);
  await host.getByRole("button", { name: "Set the code" }).click();
  await host.getByLabel("A new join code").waitFor();
  await host.getByLabel("Games for each").fill("6");
  await host.getByRole("button", { name: "Save the size" }).click();
  await host.getByText("The final's size is saved.").waitFor();
  return { url: server.url, host };
}

async function register(open, url, name, device) {
  const page = await open(`${url}/join`, device);
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("E-mail").fill("someone@example.com");
  await page.getByLabel("Join code").fill(JOIN_CODE);
  await page.getByRole("button", { name: "Join the ladder" }).click();
  await page.waitForURL(/code=/);
  await page.getByText(/Entries close on .*2099/).waitFor();
  return page;
}

async function upload(sensei, page, name, text) {
  if (text) sensei.write(name, text);
  await page.getByLabel("Choose a file").setInputFiles(join(sensei.folder, name));
}

async function awaitPlacement(page, rank) {
  await page.locator("#rank").getByText("of 2").waitFor();
  await page.locator("#placement").waitFor({ state: "detached" });
  await page.locator("#rank", { hasText: new RegExp(`^${rank} `) }).waitFor();
}

async function watchOwnLoss(page, list) {
  await page.locator(list).getByRole("link").first().click();
  await page.getByText("my own note").first().waitFor({ state: "attached" });
  await page.getByRole("link", { name: "Your page" }).click();
}

function awaitChartLines(page, names) {
  return page.waitForFunction((expected) => {
    const chart = globalThis.Chart?.getChart(document.querySelector("#history canvas"));
    return chart?.legend.legendItems.map((item) => item.text).join() === expected;
  }, names.join());
}

async function checkPublicPage(page) {
  assert.deepEqual(await page.locator(".standings tbody th a").allTextContents(), ["Ann@1", "Bob@1"]);
  await awaitChartLines(page, ["Ann", "Bob"]);
  await page.getByLabel("Follow").selectOption("Bob");
  await awaitChartLines(page, ["Bob"]);
  await page.locator("#latest-games tbody").getByRole("link").first().click();
  await page.waitForURL(/games\/\d+/);
  assert.doesNotMatch(await page.content(), /my own note/);
}

/** Ann's bot is the stronger, and Bob's writes a log. Returns the window of a visitor, who has no login. */
async function playToThePodium({ open }, { url, host }, ann, bob) {
  await awaitPlacement(ann, 1);
  await awaitPlacement(bob, 2);
  assert.ok(await fitsItsWindow(bob));
  await watchOwnLoss(bob, "#losses");
  const visitor = await open(`${url}/`, PROJECTOR);
  await checkPublicPage(visitor);

  await visitor.goto(`${url}/projector`);
  await host.getByRole("button", { name: "Close now" }).click();
  await bob.getByText("uploads are closed").waitFor();
  const podium = visitor.getByRole("list", { name: "Podium" });
  assert.equal(await podium.locator(".place-1 strong").textContent(), "Ann");
  assert.equal(await podium.locator(".place-2 strong").textContent(), "Bob");
  await bob.locator("#place", { hasText: "2 of 2" }).waitFor();
  await watchOwnLoss(bob, "#final-losses");
  const [download] = await Promise.all([host.waitForEvent("download"), host.getByRole("link", { name: /^Download/ }).click()]);
  const [, first, second] = readFileSync(await download.path(), "utf8").split("\n");
  assert.match(first, /^1,Ann,someone@example.com/);
  assert.match(second, /^2,Bob,/);
  return visitor;
}

browserTest("two players go from registration to the podium in Code Royale", async (tools) => {
  const { sensei, open } = tools;
  const contest = await openAsHost(tools, "ladder", "royale", "--uploads");
  const [ann, bob] = await Promise.all([register(open, contest.url, "Ann"), register(open, contest.url, "Bob", PHONE)]);
  const [starter] = await Promise.all([ann.waitForEvent("download"), ann.getByRole("link", { name: /↓ C$/ }).click()]);
  await starter.saveAs(join(sensei.folder, starter.suggestedFilename()));
  await upload(sensei, ann, starter.suggestedFilename());
  await upload(sensei, bob, "slip.c", IDLE_QUEEN.replace("int sites", "int places"));
  await bob.locator("#messages").getByText(/sites.* undeclared/).waitFor();
  await upload(sensei, bob, "bot.c", IDLE_QUEEN);
  await playToThePodium(tools, contest, ann, bob);
});

browserTest("two players go from registration to the podium in a referee's game", async (tools) => {
  const { sensei, open } = tools;
  sensei.write("sums.sh", REFEREE);
  await sensei.run("referee", "sums", "cmd:sh sums.sh {SEED} {PLAYERS}");
  const contest = await openAsHost(tools, "host", "sums");
  const [ann, bob] = await Promise.all([register(open, contest.url, "Ann"), register(open, contest.url, "Bob", PHONE)]);
  await upload(sensei, ann, "ann.c", adder(5));
  await upload(sensei, bob, "bob.c", adder(2));
  const visitor = await playToThePodium(tools, contest, ann, bob);
  await sensei.run("export", "site", "Winter cup");
  await visitor.goto(sensei.fileUrl("site/index.html"));
  assert.equal(await visitor.locator(".podium .place-1 strong").textContent(), "Ann");
});
