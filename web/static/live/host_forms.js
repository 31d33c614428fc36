// Sends the forms of the host's page without leaving it, so a reload repeats nothing. A button marked
// data-preview first shows what the server says that it would do.
import { post } from "./live.js";

const OUTCOME_MS = { bad: 15_000, good: 4000 };

const live = /** @type {HTMLElement} */ (document.querySelector("[data-live]"));
const outcome = /** @type {HTMLElement} */ (document.getElementById("outcome"));
const busyForms = new Set();
let shown = { phase: live.dataset.phase, until: Date.now() + OUTCOME_MS.bad };

/**
 * @param {"good" | "bad"} kind
 * @param {string} text
 */
function showOutcome(kind, text) {
  const notice = Object.assign(document.createElement("p"), { className: `notice ${kind}`, textContent: text });
  notice.setAttribute("role", kind === "bad" ? "alert" : "status");
  outcome.replaceChildren(notice);
  shown = { phase: live.dataset.phase, until: Date.now() + OUTCOME_MS[kind] };
}

function dropOldOutcome() {
  const isOld = Date.now() > shown.until && !outcome.matches(":hover");
  if (isOld || live.dataset.phase !== shown.phase) outcome.replaceChildren();
}

/** @param {Document} page */
function showRefusal(page) {
  showOutcome("bad", page.querySelector("#outcome p, .lead")?.textContent ?? "The server refused that.");
}

/**
 * @param {Document} page
 * @param {string} selector
 */
function textOf(page, selector) {
  for (const lineBreak of page.querySelectorAll("br")) lineBreak.replaceWith("\n");
  return [...page.querySelectorAll(selector)].map((paragraph) => paragraph.textContent).join("\n\n");
}

/**
 * A question can stay open while a round ends or a co-host acts, so it is asked until the answer is
 * to what still holds. Scores that are in play move with each tick, and are not compared.
 * @param {URLSearchParams} fields
 */
async function isConfirmed(fields) {
  for (let agreed = ""; ; ) {
    const { ok, page } = await post(`${live.dataset.live}/preview`, fields);
    if (!ok) showRefusal(page);
    const facts = textOf(page, "p:not([data-in-play])");
    if (!ok || facts === "" || facts === agreed) return ok;
    if (!confirm((agreed && "Something has changed meanwhile.\n\n") + textOf(page, "p"))) return false;
    agreed = facts;
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement} button
 */
async function send(form, button) {
  const fields = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  fields.append(button.name, button.value);
  const { preview, done } = button.dataset;
  if (preview !== undefined && !(await isConfirmed(fields))) return;
  const { ok, page } = await post(live.dataset.live ?? "", fields);
  if (!ok) return showRefusal(page);
  // A field that was typed in would no longer follow the server's value.
  form.reset();
  if (done) showOutcome("good", done);
}

/** @param {SubmitEvent} event */
async function onSubmit(event) {
  const { target: form, submitter: button } = event;
  if (!(form instanceof HTMLFormElement && button instanceof HTMLButtonElement)) return;
  event.preventDefault();
  if (busyForms.has(form)) return;
  busyForms.add(form);
  outcome.replaceChildren();
  await send(form, button).catch(() => showOutcome("bad", "The server did not answer. See whether it was done before you repeat it."));
  busyForms.delete(form);
}

document.addEventListener("submit", onSubmit);
document.addEventListener("pageupdate", dropOldOutcome);
outcome.addEventListener("click", () => getSelection()?.isCollapsed && outcome.replaceChildren());
