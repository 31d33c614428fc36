import assert from "node:assert/strict";
import { AMPLE_TIME, browserTest, PHONE } from "./support/harness.js";
import { Player } from "./support/player.js";

const REFEREE = `import subprocess, sys
players = [subprocess.Popen(word, stdin=-1, stdout=-1, text=True) for word in sys.argv[3:]]
scores = [0] * len(players)
for turn in range(80):
    for seat, player in enumerate(players):
        if scores[seat] == 0:
            print(f"<i>{turn}</i> {seat}", file=player.stdin, flush=True)
            scores[seat] -= not player.stdout.readline()
open(sys.argv[2], "w").write("the whole log")
print("<b>over</b>", file=sys.stderr)
print(*scores, sep="\\n")
`;
const BOT = `import os, sys
for turn, line in enumerate(sys.stdin):
    print("<u>noted", turn, file=sys.stderr)
    assert turn != int(os.environ["SENSEI_PARAM_END"])
    print("<s>move", turn, flush=True)
`;

async function addGame(sensei, seats) {
  sensei.write("referee.py", REFEREE);
  sensei.write("bot.py", BOT);
  await sensei.run("referee", "tags", "cmd:python3 -S referee.py {SEED} {LOG} {PLAYERS}", "--seats", seats);
}

const ONE_SEED = ["--seeds", 1, ...AMPLE_TIME, "--set", "first-turn-ms=60000"];

browserTest("a referee's game is stepped through, on a server and from a file", async ({ sensei, open }) => {
  await addGame(sensei, 3);
  await sensei.run("run", "tags", "a=./bot.py:end=99", "b=./bot.py:end=70", "c=./bot.py:end=98", ...ONE_SEED);
  await sensei.run("export", "site");
  const server = await sensei.listen("serve");
  for (const [address, device] of [[`${server.url}/games/1`, {}], [sensei.fileUrl("site/game-1.html"), PHONE]]) {
    const page = await open(address, device);
    const player = new Player(page);
    await player.pausedAt(0);
    await player.press("ArrowRight", 1);
    assert.deepEqual(await player.texts("input"), [0, 1, 2].map((seat) => `<i>1</i> ${seat}\n`));
    assert.deepEqual(await player.texts("reply"), Array(3).fill("<s>move 1"));
    assert.deepEqual(await player.texts("log"), Array(3).fill("<u>noted 1\n"));
    assert.deepEqual(await player.texts("order"), ["ask 3", "ask 4", "ask 5"]);
    assert.match((await player.texts("thinking"))[2], /^thought .*s$/);

    await page.getByRole("button", { name: "Next fault" }).click();
    await player.pausedAt(70);
    const seat = (await player.texts("name")).indexOf("b@1");
    assert.match((await player.texts("setback"))[seat], /^Crashed/);
    assert.match((await player.texts("log"))[seat], /AssertionError/);
    assert.equal((await player.chart()).Fault[0].x, 70);

    await page.goto(`${address}?turn=79`);
    await player.pausedAt(79);
    assert.deepEqual(await player.texts("summary"), ["<b>over</b>"]);
    assert.match((await player.texts("input"))[seat], /not asked again/);
    assert.equal(await page.locator(".replay-asks :is(b, i, s, u)").count(), 0);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    await page.getByRole("link", { name: "Download the referee's log" }).waitFor();
  }
});

browserTest("two solo games of a referee go in step", async ({ sensei, open }) => {
  await addGame(sensei, 1);
  await sensei.run("run", "tags", "a=./bot.py:end=99", "b=./bot.py:end=5", ...ONE_SEED);
  const page = await open(`${(await sensei.listen("serve")).url}/compare?a=a&b=b&turn=4`);
  const player = new Player(page);
  await player.pausedAt(4);
  await page.getByRole("button", { name: "Next fault" }).click();
  await player.pausedAt(5);
  assert.deepEqual(await player.texts("reply"), ["<s>move 5", "No reply"]);
});
