// Keeps the page up to date: fetches it again, and changes only the nodes that differ, so that
// focus, selection and scrolling stay as they are.

const RUNNING_PAUSE_MS = 1000;
const IDLE_PAUSE_MS = 4000;

/** @param {Element} shown @param {Element} fresh */
function copyAttributes(shown, fresh) {
  for (const name of shown.getAttributeNames()) if (!fresh.hasAttribute(name)) shown.removeAttribute(name);
  for (const { name, value } of fresh.attributes)
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
}

/** @param {ChildNode} shown @param {ChildNode} fresh */
function update(shown, fresh) {
  if (shown.isEqualNode(fresh)) return;
  if (shown.nodeName !== fresh.nodeName || !(shown instanceof Element && fresh instanceof Element)) {
    shown.replaceWith(fresh);
  } else if (shown instanceof HTMLCanvasElement && fresh instanceof HTMLElement) {
    // Its other attributes are the chart's.
    Object.assign(shown.dataset, fresh.dataset);
    shown.setAttribute("aria-label", fresh.getAttribute("aria-label") ?? "");
  } else {
    copyAttributes(shown, fresh);
    const [old, wanted] = [[...shown.childNodes], [...fresh.childNodes]];
    wanted.forEach((node, i) => (old[i] ? update(old[i], node) : shown.append(node)));
    for (const node of old.slice(wanted.length)) node.remove();
  }
}

/** @param {Document} page */
const scriptsOf = (page) => [...page.scripts].map((script) => script.getAttribute("src")).join();

/** @param {string} html */
function show(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const [shownMain, freshMain] = [document.querySelector("main"), fresh.querySelector("main")];
  if (!shownMain || !freshMain) return;
  if (scriptsOf(fresh) !== scriptsOf(document)) return location.reload();
  document.title = fresh.title;
  update(shownMain, freshMain);
  document.dispatchEvent(new Event("pageupdate"));
}

let shownHtml = "";

async function refresh() {
  if (document.hidden) return;
  const response = await fetch(location.href, { signal: AbortSignal.timeout(30_000) });
  const html = await response.text();
  if (!response.ok) throw new Error(response.statusText);
  if (html !== shownHtml) show((shownHtml = html));
}

for (;;) {
  const pauseMs = document.querySelector(".running") ? RUNNING_PAUSE_MS : IDLE_PAUSE_MS;
  await new Promise((resolve) => setTimeout(resolve, pauseMs));
  // A screen on the wall must not pass old results off as live, and must outlast a restart.
  const reached = await refresh().then(() => true, () => false);
  document.body.classList.toggle("stale", !reached);
}
