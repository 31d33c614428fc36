// Sends the file or the folder that a player picks. The live page then shows the outcome.

// The server leaves these out too; not sending them keeps a folder small.
const LEFT_OUT = /(^|\/)(\.|(__pycache__|__MACOSX)\/|sensei\.db|board-url\.txt|([Dd]esktop\.ini|Thumbs\.db|.*:Zone\.Identifier)$)/;
const GENERATED = /^((?!src\/)[^/]*\/)*(site-packages|venv|target|build|dist|out|obj|CMakeFiles|cmake-build-[^/]*)\//;
const PACKAGE = /node_modules\/((@[^/]*\/)?[^/]*)\//;
const IMPORT = /\b(?:require|import|from)\s*\(?\s*["'`]((@[^/"'`]*\/)?[^/"'`]*)/g;
const BYTES_PER_MIB = 1024 * 1024;

/** @param {File} file */
function pathOf(file) {
  return file.webkitRelativePath.replace(/^[^/]*\//, "");
}

/**
 * Keeps of node_modules the packages that the scripts import, and those that they depend on.
 * @param {File[]} files
 */
async function withoutUnusedPackages(files) {
  const packageOf = (/** @type {File} */ file) => PACKAGE.exec(pathOf(file))?.[1];
  const needed = new Set();
  for (const file of files)
    if (!packageOf(file) && /\.[cm]?[jt]s$/.test(file.name) && !/\b(tests?|spec|config)\b/.test(pathOf(file)))
      for (const found of (await file.text()).matchAll(IMPORT)) needed.add(found[1]);
  const manifests = files.filter((file) => file.name === "package.json");
  // The loop also visits the names that it adds.
  for (const name of needed)
    for (const file of manifests.filter((manifest) => packageOf(manifest) === name)) {
      const manifest = await new Response(file).json().catch(() => null);
      for (const dependency of Object.keys(manifest?.dependencies ?? {})) needed.add(dependency);
    }
  return files.filter((file) => !packageOf(file) || needed.has(packageOf(file)));
}

/**
 * Why the files are too much to send, or "".
 * @param {File[]} files
 * @param {HTMLElement} picker
 */
function excess(files, { dataset: { mostMib, mostFiles } }) {
  if (files.length > Number(mostFiles)) return `an upload can have ${mostFiles} files`;
  const bytes = files.reduce((sum, file) => sum + file.size, 0);
  return bytes > Number(mostMib) * BYTES_PER_MIB ? `an upload can have ${mostMib} MiB` : "";
}

/**
 * Uploads the files. Returns why they were refused, or "".
 * @param {File[]} picked
 * @param {HTMLElement} picker
 */
async function send(picked, picker) {
  let files = await withoutUnusedPackages(picked.filter((file) => !LEFT_OUT.test(pathOf(file))));
  // The server decides which built files the bot needs, as long as they can all be sent.
  if (excess(files, picker))
    files = files.filter((file) => PACKAGE.test(pathOf(file)) || !GENERATED.test(pathOf(file)));
  if (files.length === 0) return "there is no file to hand in";
  if (excess(files, picker)) return excess(files, picker);
  const body = new FormData();
  for (const file of files) body.append("bot", file, file.webkitRelativePath || file.name);
  const url = new URL(picker.dataset.url ?? "", location.href);
  if (picker.querySelector("[name=enter]:not(:checked)")) url.searchParams.set("enter", "no");
  const response = await fetch(url, { method: "POST", body });
  return response.ok ? "" : (await response.json()).error;
}

/** @param {EventTarget | null} input */
async function sendPicked(input) {
  if (!(input instanceof HTMLInputElement) || !input.files?.length) return;
  const notice = /** @type {HTMLElement} */ (document.getElementById("upload-problem"));
  const picker = /** @type {HTMLElement} */ (input.closest("[data-url]"));
  notice.textContent = "";
  const problem = await send([...input.files], picker).catch(() => "the server could not be reached");
  notice.textContent = problem && `Not handed in: ${problem}.`;
  document.dispatchEvent(new Event("refreshwanted"));
  // Picking the same file again, once it is fixed, must count as a change.
  input.value = "";
}

document.addEventListener("change", ({ target }) => sendPicked(target));
// On a slow link, a player can pick a file before this script arrives.
document.querySelectorAll("input[type=file]").forEach(sendPicked);
