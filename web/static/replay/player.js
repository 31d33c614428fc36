// The replay viewer's entry point; web/templates/results/replay.html is its markup. If it shows two
// games, they play in step.
//
//   recording             loads one game's outline and pages of frames
//   playhead              the current turn, playing and seeking
//   controls, timeline    the buttons and keys; the chart of scores
//   game_view             one game's canvas and its bots' panels
//   asks_view             in its place, for a referee's game; both fill the boxes of panels
//   drawings              a drawing for each game (tetris, royale; else grid), built on canvas
import { AsksView } from "./asks_view.js";
import { Controls } from "./controls.js";
import { all, part, setText } from "./elements.js";
import { Recording } from "./recording.js";
import { Playhead } from "./playhead.js";
import { GameView } from "./game_view.js";
import { Timeline } from "./timeline.js";

// Chart.js is most of the page's size, so load it after the game has started.
const CHART_DELAY_MS = 80;

/**
 * A link to a turn opens paused there. Otherwise the game plays once it is in view, unless it has
 * no drawing or the user prefers reduced motion.
 * @param {HTMLElement} root
 * @param {Playhead} playhead
 * @param {boolean} isDrawn
 */
function begin(root, playhead, isDrawn) {
  const turn = Number.parseInt(new URLSearchParams(location.search).get("turn") ?? "");
  if (!Number.isNaN(turn) || !isDrawn || matchMedia("(prefers-reduced-motion: reduce)").matches)
    return playhead.pauseAt(turn || 0);
  const { top, bottom } = root.getBoundingClientRect();
  if (bottom > 0 && top < innerHeight) return playhead.toggle();
  playhead.pauseAt(0);
  new IntersectionObserver((entries, observer) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    observer.disconnect();
    if (playhead.time === 0 && !playhead.isPlaying) playhead.toggle();
  }).observe(root);
}

/** @param {HTMLElement} root */
async function start(root) {
  const elements = all(root, ".replay-game");
  const recordings = await Promise.all(elements.map(Recording.open));
  const { refereed } = recordings[0].outline;
  const views = elements.map((element, i) => new (refereed ? AsksView : GameView)(element, recordings[i]));
  const playhead = new Playhead(recordings, () => {
    controls.show();
    timeline.show(playhead.time);
    if (!playhead.hasFrames) return;
    for (const view of views) view.show(playhead.time, playhead.isPlaying);
  });
  const controls = new Controls(root, playhead, recordings);
  const timeline = new Timeline(root, views, playhead);
  begin(root, playhead, !refereed);
  setTimeout(() => timeline.start(), CHART_DELAY_MS);
  const repaint = () => [timeline, ...views.filter((view) => view instanceof GameView)].forEach((view) => view.repaint());
  document.addEventListener("themechange", repaint);
  // An exported page has no theme.js to announce this.
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", repaint);
}

for (const root of all(document.body, ".replay"))
  start(root).catch((error) => {
    root.dataset.state = "failed";
    setText(part(root, "message", HTMLElement), `No replay: ${error.message}`);
  });
