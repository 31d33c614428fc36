// A player's page: sends its forms, and keeps the player's own rows in view.
import { sendFormsWith, showRefusal } from "../live/forms.js";
import { post } from "../live/live.js";

/**
 * @param {URLSearchParams} fields
 * @param {HTMLFormElement} form
 */
async function send(fields, form) {
  const { ok, page } = await post(form.action, fields);
  // The answer is the page of the version that plays, so refreshes must ask for that one too.
  if (ok) history.replaceState(null, "", new URL(form.action).search);
  else showRefusal(page);
  document.dispatchEvent(new Event("refreshwanted"));
}

/** @type {WeakMap<Element, number>} */
const shownTops = new WeakMap();

// A list that the player has scrolled is left alone.
function centreOwnRows() {
  for (const row of document.querySelectorAll("tr.own")) {
    const list = row.closest(".scroll");
    if (!list || !(row instanceof HTMLElement) || list.scrollTop !== (shownTops.get(list) ?? 0)) continue;
    list.scrollTop = row.offsetTop - list.clientHeight / 2;
    shownTops.set(list, list.scrollTop);
  }
}

sendFormsWith(send);
document.addEventListener("pageupdate", centreOwnRows);
centreOwnRows();
