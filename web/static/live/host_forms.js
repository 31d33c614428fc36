// Sends the forms of the host's page. A button marked data-preview first shows what the server says
// that it would do.
import { sendFormsWith, showOutcome, showRefusal } from "./forms.js";
import { post } from "./live.js";

const live = /** @type {HTMLElement} */ (document.querySelector("[data-live]"));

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
 * @param {URLSearchParams} fields
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement} button
 */
async function send(fields, form, button) {
  const { preview, done } = button.dataset;
  if (preview !== undefined && !(await isConfirmed(fields))) return;
  const { ok, page } = await post(live.dataset.live ?? "", fields);
  if (!ok) return showRefusal(page);
  // A field that was typed in would no longer follow the server's value.
  form.reset();
  if (done) showOutcome("good", done);
}

sendFormsWith(send);
