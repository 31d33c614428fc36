// Brings the page's replay (web/templates/replay.html) to life. Its games play in step.
import { Controls } from "./controls.js";
import { all, part, setText } from "./elements.js";
import { Film } from "./film.js";
import { Playhead } from "./playhead.js";
import { ReplayScreen } from "./screen.js";
import { Timeline } from "./timeline.js";

/**
 * A link to a turn opens paused there. Otherwise the game plays, unless motion is unwelcome.
 * @param {Playhead} playhead
 */
function begin(playhead) {
  const turn = Number.parseInt(new URLSearchParams(location.search).get("turn") ?? "");
  playhead.pauseAt(turn || 0);
  if (Number.isNaN(turn) && !matchMedia("(prefers-reduced-motion: reduce)").matches) playhead.toggle();
}

/** @param {HTMLElement} root */
async function start(root) {
  const elements = all(root, ".replay-game");
  const films = await Promise.all(elements.map(Film.open));
  const screens = elements.map((element, i) => new ReplayScreen(element, films[i]));
  const playhead = new Playhead(films, () => {
    controls.show();
    timeline.show(playhead.time);
    if (playhead.isReady) for (const screen of screens) screen.show(playhead.time);
  });
  const controls = new Controls(root, playhead, films);
  const timeline = new Timeline(root, screens, playhead);
  begin(playhead);
  // The game is on the screen before the chart takes its time.
  requestAnimationFrame(() => setTimeout(() => timeline.repaint()));
  const repaint = () => [timeline, ...screens].forEach((view) => view.repaint());
  document.addEventListener("themechange", repaint);
  // An exported page has no theme.js to announce this.
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", repaint);
}

for (const root of all(document.body, ".replay")) {
  root.dataset.state = "loading";
  start(root).catch((error) => {
    root.dataset.state = "failed";
    setText(part(root, "message", HTMLElement), `No replay: ${error.message}`);
  });
}
