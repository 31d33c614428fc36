import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { AMPLE_TIME, browserTest } from "./support/harness.js";
import { Player } from "./support/player.js";

const BOARDS = ["☼☼☼☼☺💣☼ ☼", "☼☼☼☼ ☺☼ ☼", '{"a":"☺"}', "<b>☺</b>", "☺"];

/** A Codenjoy server without scores, which sends the next board at each reply. */
async function dealBoards() {
  const server = createServer().on("upgrade", (request, socket) => {
    if (request.url.includes("screen-ws")) return socket.destroy();
    const key = `${request.headers["sec-websocket-key"]}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
    const accept = createHash("sha1").update(key).digest("base64");
    socket.write(`HTTP/1.1 101 OK\r\nConnection: Upgrade\r\nUpgrade: WebSocket\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`);
    const left = BOARDS.map((board) => Buffer.from(`board=${board}`));
    const deal = () => {
      const text = left.shift();
      if (text) socket.write(Buffer.concat([Buffer.from([0x81, text.length]), text]));
      else socket.destroy();
    };
    socket.on("data", deal).on("error", () => socket.destroy());
    deal();
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `ws://127.0.0.1:${server.address().port}/codenjoy-contest/ws?user=ann&code=1`;
}

browserTest("another game's square board is a grid, and any other is text", async ({ sensei, open }) => {
  sensei.write("up.py", 'import sys\nfor _ in sys.stdin.buffer: print("UP", flush=True)\n');
  // Any name will do, even one that every JavaScript object has.
  await sensei.run("connect", "./up.py", await dealBoards(), "--game", "constructor", "--ticks", 4, "--games", 1, ...AMPLE_TIME);
  const page = await open(`${(await sensei.listen("serve")).url}/games/1?turn=0`);
  const player = new Player(page);
  const canvas = page.locator(".replay-canvas");
  await player.pausedAt(0);
  assert.match(await canvas.getAttribute("aria-label"), /3 by 3 cells/);
  const { width } = await canvas.boundingBox();
  await canvas.hover({ position: { x: width / 2 + 56, y: 30 + 1.5 * 56 } });
  await page.locator(".replay-tooltip").getByText(/💣.*\sx 2, y 1/).waitFor();

  const pictures = new Set(await player.pictures());
  for (const [turn, shape] of [[1, /3 by 3/], [2, /as text/], [3, /as text/]]) {
    await player.press("ArrowRight", turn);
    assert.match(await canvas.getAttribute("aria-label"), shape);
    await page.locator(".replay-input").getByText(BOARDS[turn]).waitFor();
    pictures.add(...(await player.pictures()));
  }
  assert.equal(pictures.size, 4);
});
