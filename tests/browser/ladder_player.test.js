import assert from "node:assert/strict";
import { join } from "node:path";
import { AMPLE_TIME, PHONE, browserTest } from "./support/harness.js";

browserTest("a file that is picked before the page's script arrives is handed in", async ({ sensei, open }) => {
  const server = await sensei.listen("ladder", "tetris", "--uploads", "--set", "ticks=2", ...AMPLE_TIME);
  const page = await open(`${server.url}/join`);
  const script = new Promise((resolve) => void page.route("**/hand_in.js", resolve));
  await page.getByLabel("Name").fill("Ann");
  await page.getByLabel("E-mail").fill("ann@example.com");
  await page.getByRole("button", { name: "Join the ladder" }).click();
  await page.getByLabel("Choose a file").setInputFiles({ name: "bot.py", mimeType: "text/plain", buffer: Buffer.from("") });
  await (await script).continue();
  await page.getByText("it is empty").waitFor();
});

browserTest("a player keeps an upload back, enters it and retires it", async ({ sensei, open, allow }) => {
  const server = await sensei.listen("ladder", "tetris", "--uploads", "--set", "ticks=2", ...AMPLE_TIME);
  const page = await open(`${server.url}/join`, PHONE);
  await page.getByLabel("Name").fill("W".repeat(40));
  await page.getByLabel("E-mail").fill("ann@example.com");
  await page.getByRole("button", { name: "Join the ladder" }).click();
  await page.waitForURL(/code=/);

  sensei.write("bot.py", "while True: input(); print('DOWN', flush=True)");
  await page.getByLabel("Enter it at once").uncheck();
  await page.getByLabel("Choose a file").setInputFiles(join(sensei.folder, "bot.py"));
  await page.locator("#version-1").getByText("Not entered").waitFor();
  assert.equal(await page.getByLabel("Enter it at once").isChecked(), false);

  await page.getByRole("button", { name: "Enter version 1" }).click();
  await page.locator("#rank").getByText("of 1").waitFor();
  const tooWide = await page.locator("html, .scroll").evaluateAll((all) => all.filter((one) => one.scrollWidth > one.clientWidth).length);
  assert.equal(tooWide, 0);

  allow(/status of 400/);
  await page.getByRole("button", { name: "Play" }).evaluate((button) => {
    button.form.elements.rival.selectedOptions[0].value = "Gone@1";
    button.click();
  });
  await page.getByRole("alert").getByText("'Gone@1' is neither").waitFor();

  page.on("dialog", (dialog) => dialog.accept());
  await page.getByRole("button", { name: "Retire" }).click();
  await page.getByRole("heading", { level: 1 }).getByText("Retired").waitFor();
});
