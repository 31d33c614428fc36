// Keeps an event's pages live. The server renders them; this fetches the page again at the interval
// that the server names, and applies the changes within the element marked data-live.
import { paint } from "../replay/canvas.js";
import { tetris, tetrisGlass } from "../replay/tetris.js";
import { applyPreset, showEstimate } from "./round_estimate.js";
import { morph } from "./morph.js";

const RETRY_MS = 1000;
const TIMEOUT_MS = 10_000;
const SLIDE = { duration: 450, easing: "ease-in-out" };

function paintGlasses() {
  for (const canvas of document.querySelectorAll("canvas")) {
    const scene = { frame: JSON.parse(canvas.dataset.frame ?? "") };
    paint(canvas, canvas.classList.contains("glass") ? tetrisGlass : tetris, scene);
    canvas.setAttribute("aria-label", tetris.describe(scene));
  }
}

/**
 * Applies the change, and animates the elements that it moves.
 * @param {() => void} change
 */
function withSlides(change) {
  const elements = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-slides]")]);
  const before = elements.map((element) => [element.offsetLeft, element.offsetTop]);
  change();
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  elements.forEach((element, i) => {
    const [x, y] = [before[i][0] - element.offsetLeft, before[i][1] - element.offsetTop];
    if (x !== 0 || y !== 0)
      element.animate({ transform: [`translate(${x}px, ${y}px)`, "translate(0)"] }, { ...SLIDE, composite: "add" });
  });
}

/** @param {Response} response */
async function parsePage(response) {
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

/** @param {Document} page */
function show(page) {
  const [shown, fresh] = [document.querySelector("[data-live]"), page.querySelector("[data-live]")];
  if (!shown || !fresh) throw new Error("the server did not answer with the page");
  withSlides(() => morph(shown, fresh));
  paintGlasses();
  showEstimate();
  document.dispatchEvent(new Event("pageupdate"));
}

// A refresh that overlaps a form may show the state before it, or carry a key that it has revoked.
const forms = { sent: 0, answered: 0 };

/**
 * Posts a form, and shows the page that comes back if it is this one. Returns that page.
 * @param {string} url
 * @param {URLSearchParams} body
 */
export async function post(url, body) {
  forms.sent++;
  try {
    const response = await fetch(url, { method: "POST", body });
    const page = await parsePage(response);
    if (page.querySelector("[data-live]")) show(page);
    return { ok: response.ok, page };
  } finally {
    forms.answered++;
  }
}

/** @param {HTMLElement} live */
async function refresh(live) {
  const url = new URL(live.dataset.live || location.href, location.href);
  url.searchParams.set("live", "1");
  const answered = forms.answered;
  const response = await fetch(url, { cache: "no-store", signal: AbortSignal.timeout(TIMEOUT_MS) });
  const page = await parsePage(response);
  if (forms.answered !== answered) return;
  if (response.status !== 403) show(page);
  // The link no longer works, and its page says why.
  else if (forms.sent === answered) location.assign(live.dataset.live || location.pathname + location.search);
}

/** @param {HTMLElement} live */
async function keepRefreshing(live) {
  const notice = /** @type {HTMLElement} */ (document.querySelector(".offline"));
  // A script that has changed something need not wait for the interval.
  let isWanted = false;
  let wake = () => {};
  document.addEventListener("refreshwanted", () => {
    isWanted = true;
    wake();
  });
  for (;;) {
    const waitMs = notice.hidden && !document.hidden ? Number(live.dataset.refreshMs) : RETRY_MS;
    if (!isWanted) await new Promise((resolve) => setTimeout((wake = () => resolve(null)), waitMs));
    isWanted = false;
    if (!document.hidden) notice.hidden = await refresh(live).then(() => true, () => false);
  }
}

/**
 * The Clipboard API is not available to a page on plain HTTP.
 * @param {string} id
 */
function copyText(id) {
  getSelection()?.selectAllChildren(/** @type {Element} */ (document.getElementById(id)));
  document.execCommand("copy");
}

/** @param {MouseEvent} event */
function onClick(event) {
  const button = event.target;
  if (!(button instanceof HTMLButtonElement)) return;
  // The second half of a double click may land on what has replaced the button: Resume for Pause.
  if (button.type === "submit" && event.detail > 1) return event.preventDefault();
  if (button.dataset.confirm && !confirm(button.dataset.confirm)) event.preventDefault();
  if (button.dataset.copy) copyText(button.dataset.copy);
  if (button.dataset.ticks) applyPreset(button);
}

document.addEventListener("click", onClick);
document.addEventListener("input", showEstimate);
addEventListener("resize", paintGlasses);
paintGlasses();
showEstimate();
const live = document.querySelector("[data-live]");
if (live instanceof HTMLElement) keepRefreshing(live);
