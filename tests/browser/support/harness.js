// Tests in a real Chromium:
//
//     browserTest("the leaderboard names the bots", async ({ sensei, open }) => {
//       await sensei.run("run", "tetris", "greedy", "--seeds", 2);
//       const server = await sensei.listen("serve");
//       const page = await open(`${server.url}/`, PHONE);
//       await page.getByRole("link", { name: "greedy" }).click();
//     });
//
// A test also fails on a console error, an uncaught exception, a breach of the
// Content-Security-Policy or a request to another host. It can declare one beforehand with
// `allow(/status of 404/)`. `node tests/browser/NAME.test.js` runs one file.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { Sensei } from "./sensei.js";

export { plugin } from "./sensei.js";

export const DESKTOP = { viewport: { width: 1280, height: 900 } };
export const PHONE = {
  viewport: { width: 390, height: 844 },
  deviceScaleFactor: 2,
  hasTouch: true,
};

// So that a busy machine makes no bot late.
export const AMPLE_TIME = ["--set", "turn-ms=60000"];

// Only so that a hang ends; no test measures time with it.
const PATIENCE_MS = 60_000;

let launching;
let testsLeft = 0;

function findChromium() {
  // The shell has no browser window to draw, and takes half the time.
  const candidates = ["chromium-headless-shell", "chromium", "chromium-browser"].flatMap((name) =>
    process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
  );
  const path = process.env.CHROMIUM ?? candidates.find(existsSync);
  assert.ok(path, "there is no chromium on the PATH; install it, or set CHROMIUM");
  return path;
}

export function launchBrowser() {
  return chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

function reportPolicyBreaches() {
  document.addEventListener("securitypolicyviolation", (event) =>
    console.error(`Content-Security-Policy: ${event.violatedDirective} ${event.blockedURI}`),
  );
}

/** One test's browser windows, each with its own cookies, and what went wrong in them. */
class Windows {
  #contexts = [];
  #problems = [];
  #allowed = [];

  /** `options` are those of Playwright's newContext. */
  open = async (url, options = {}) => {
    const browser = await (launching ??= launchBrowser());
    const context = await browser.newContext({ ...DESKTOP, ...options });
    this.#contexts.push(context);
    context.setDefaultTimeout(PATIENCE_MS);
    await this.#watch(context, new URL(url).host);
    const page = await context.newPage();
    await page.goto(url);
    return page;
  };

  allow = (pattern) => this.#allowed.push(pattern);

  async #watch(context, ownHost) {
    const isForeign = (url) => url.host !== "" && url.host !== ownHost;
    const refuse = (url) => this.#problems.push(`request to another host: ${url}`);
    await context.addInitScript(reportPolicyBreaches);
    await context.route(isForeign, (route) => {
      refuse(route.request().url());
      return route.abort();
    });
    context.on("page", (page) =>
      page.on("websocket", (socket) => isForeign(new URL(socket.url())) && refuse(socket.url())),
    );
    context.on("weberror", (event) => this.#problems.push(`uncaught: ${event.error().stack}`));
    context.on("console", (message) => {
      if (message.type() === "error")
        this.#problems.push(`console: ${message.text()} (${message.location().url})`);
    });
  }

  /** Returns the problems that were not allowed. */
  async close() {
    await Promise.all(this.#contexts.map((context) => context.close()));
    return this.#problems.filter((text) => !this.#allowed.some((pattern) => pattern.test(text)));
  }
}

/** Runs the body with a scratch folder and windows of its own, and throws if anything went wrong. */
export async function withBrowser(body) {
  const sensei = new Sensei();
  const windows = new Windows();
  const failures = [];
  try {
    await body({ sensei, open: windows.open, allow: windows.allow });
  } catch (failure) {
    failures.push(failure);
  }
  const problems = await windows.close();
  await sensei.close();
  // A page's own error usually explains the test's, so it goes first.
  if (problems.length > 0) throw new Error([...problems, ...failures].join("\n"));
  if (failures.length > 0) throw failures[0];
}

async function closeBrowserAfterLastTest() {
  if (--testsLeft > 0) return;
  const launched = launching;
  launching = undefined;
  await launched?.then(
    (browser) => browser.close(),
    () => {},
  );
}

export function browserTest(name, body) {
  testsLeft++;
  test(name, { timeout: 3 * PATIENCE_MS }, () => withBrowser(body)).finally(
    closeBrowserAfterLastTest,
  );
}
