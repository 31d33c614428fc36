// Lets a live page send its forms without leaving it, so a reload repeats nothing, and shows what
// came of each in #outcome.

const OUTCOME_MS = { bad: 15_000, good: 4000 };

const live = /** @type {HTMLElement} */ (document.querySelector("[data-live]"));
const outcome = /** @type {HTMLElement} */ (document.getElementById("outcome"));
const busyForms = new Set();
let shown = { phase: live.dataset.phase, until: Date.now() + OUTCOME_MS.bad };

/**
 * @param {"good" | "bad"} kind
 * @param {string} text
 */
export function showOutcome(kind, text) {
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
export function showRefusal(page) {
  showOutcome("bad", page.querySelector("#outcome p, .lead")?.textContent ?? "The server refused that.");
}

/** @param {(fields: URLSearchParams, form: HTMLFormElement, button: HTMLButtonElement) => Promise<void>} send */
export function sendFormsWith(send) {
  document.addEventListener("submit", async (event) => {
    const { target: form, submitter: button } = event;
    if (!(form instanceof HTMLFormElement && button instanceof HTMLButtonElement)) return;
    event.preventDefault();
    if (busyForms.has(form)) return;
    busyForms.add(form);
    outcome.replaceChildren();
    const fields = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
    if (button.name) fields.append(button.name, button.value);
    await send(fields, form, button).catch(() => showOutcome("bad", "The server did not answer. See whether it was done before you repeat it."));
    busyForms.delete(form);
  });
}

document.addEventListener("pageupdate", dropOldOutcome);
outcome.addEventListener("click", () => getSelection()?.isCollapsed && outcome.replaceChildren());
