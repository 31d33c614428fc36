import assert from "node:assert/strict";
import { AMPLE_TIME, browserTest } from "./support/harness.js";

browserTest("a ladder's host is asked first, and the projector follows", async ({ sensei, open }) => {
  const server = await sensei.listen("ladder", "tetris", "random", "--uploads", "--set", "ticks=5", ...AMPLE_TIME);
  const host = await open((await server.printed(/http:\S+key=\w+/))[0]);
  const press = (name) => host.getByRole("button", { name }).click();
  const questions = [];
  host.on("dialog", (dialog) => {
    questions.push(dialog.message().split("?")[0]);
    dialog.accept();
  });

  await host.getByLabel("Join code").fill("dojo");
  await press("Set the code");
  await press("Remove the code");
  await host.getByLabel("A notice").fill("Pizza at six");
  await press("Save the notice");
  await host.getByText("The notice is saved.").waitFor();
  await host.getByLabel("Date and time").fill("2090-01-15 18:00");
  await press("Set it");
  await host.getByText(/Entries close on .* 2090, 18:00/).waitFor();
  await host.getByLabel("Games for each").fill("3");
  await press("Save the size");
  await host.getByText("about 3 games each").waitFor();

  const projector = await open(`${server.url}/projector`);
  await projector.getByRole("timer").getByText("days").waitFor();
  await projector.getByText("Pizza at six").waitFor();
  await press("Close now");
  await projector.getByRole("list", { name: "Podium" }).getByText("random").waitFor();
  assert.ok(await projector.getByText("Pizza at six").isVisible());
  await press("Reopen");
  await host.getByText("There is no deadline").waitFor();
  assert.deepEqual(questions, ["Remove the join code", "Close the ladder now", "Reopen the ladder"]);
});
