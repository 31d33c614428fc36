// The replay viewer's buttons, slider and keys, and the turn in the page's address.
import { all, part, setText } from "./elements.js";
import { capitalise, formatCount } from "./format.js";

/** @type {Record<string, string>} */
const KEYS = {
  " ": "play",
  k: "play",
  ArrowLeft: "back",
  ArrowRight: "forward",
  Home: "start",
  End: "end",
  p: "previous-penalty",
  n: "next-penalty",
  "-": "slower",
  "+": "faster",
  "=": "faster",
  f: "full-screen",
};
const SHIFTED_STEP_TURNS = 10;
// Browsers limit how often a page may change its address.
const ADDRESS_DELAY_MS = 200;

/**
 * @param {HTMLElement} root
 * @param {number} turn
 */
function addressOf(root, turn) {
  const address = new URL(root.dataset.address || location.href, location.href);
  address.searchParams.set("turn", `${turn}`);
  return address.href;
}

/**
 * Whether the focused element or the browser uses the key itself. A button or a list has its keys
 * only for someone who reached it by keyboard, since a click also leaves the focus on it.
 * @param {KeyboardEvent} event
 * @param {boolean} wasClicked
 */
function isKeyInUse({ target, key, ctrlKey, metaKey, altKey }, wasClicked) {
  const controls = key === " " ? ", select, button, summary" : ", select";
  const owners = `input:not([type=range]), textarea${wasClicked ? "" : controls}`;
  return ctrlKey || metaKey || altKey || (target instanceof Element && target.matches(owners));
}

export class Controls {
  #root;
  #playhead;
  #turnWord;
  #incidentWord;
  #slider;
  #speed;
  #addressTimer = 0;
  /** Whether a pointer moved the focus last, and not Tab. */
  #wasClicked = false;

  /**
   * @param {HTMLElement} root
   * @param {import("./playhead.js").Playhead} playhead
   * @param {import("./recording.js").Recording[]} recordings
   */
  constructor(root, playhead, recordings) {
    this.#root = root;
    this.#playhead = playhead;
    this.#turnWord = recordings[0].outline.turn_word;
    this.#incidentWord = recordings[0].outline.refereed ? "fault" : "penalty";
    this.#slider = part(root, "slider", HTMLInputElement);
    this.#speed = part(root, "speed", HTMLSelectElement);
    this.#slider.max = `${playhead.turns}`;
    this.#slider.addEventListener("input", () => playhead.seek(this.#slider.valueAsNumber));
    this.#speed.addEventListener("change", () => this.#changeSpeed(0));
    this.#changeSpeed(0);
    for (const button of all(root, "[data-action]"))
      button.addEventListener("click", (event) =>
        this.#act(button.dataset.action ?? "", event.shiftKey),
      );
    for (const button of all(root, "[data-action$=penalty]"))
      button.toggleAttribute("disabled", !recordings.some((recording) => recording.hasIncidents));
    for (const link of all(document.body, "a[data-turn]"))
      link.addEventListener("click", (event) => this.#follow(link, event));
    document.addEventListener("pointerdown", () => (this.#wasClicked = true));
    document.addEventListener("keydown", (event) => this.#press(event));
  }

  show() {
    const { turn, turns, isPlaying, isReady, problem } = this.#playhead;
    const position = `${capitalise(this.#turnWord)} ${formatCount(turn)} of ${formatCount(turns)}`;
    const link = part(this.#root, "position", HTMLAnchorElement);
    setText(link, position);
    link.href = addressOf(this.#root, turn);
    this.#slider.value = `${turn}`;
    this.#slider.setAttribute("aria-valuetext", position);
    this.#root.dataset.state = isPlaying ? "playing" : "paused";
    this.#root.setAttribute("aria-busy", `${!isReady}`);
    part(this.#root, "play", HTMLElement).setAttribute("aria-label", isPlaying ? "Pause" : "Play");
    this.#showMessage(problem && `Cannot load this ${this.#turnWord}: ${problem}`);
    clearTimeout(this.#addressTimer);
    if (!isPlaying && (turn > 0 || new URLSearchParams(location.search).has("turn")))
      this.#addressTimer = setTimeout(
        () => history.replaceState(null, "", link.href),
        ADDRESS_DELAY_MS,
      );
  }

  /** @param {string} message */
  #showMessage(message) {
    setText(part(this.#root, "message", HTMLElement), message);
  }

  /**
   * @param {string} action
   * @param {boolean} isShifted
   */
  #act(action, isShifted) {
    const playhead = this.#playhead;
    const step = isShifted ? SHIFTED_STEP_TURNS : 1;
    /** @type {Record<string, () => unknown>} */
    const actions = {
      play: () => playhead.toggle(),
      back: () => playhead.pauseAt(playhead.turn - step),
      forward: () => playhead.pauseAt(playhead.turn + step),
      start: () => playhead.pauseAt(0),
      end: () => playhead.pauseAt(playhead.turns),
      "previous-penalty": async () =>
        (await playhead.findIncident(-1)) || this.#showMessage(`No earlier ${this.#incidentWord}`),
      "next-penalty": async () => (await playhead.findIncident(1)) || this.#showMessage(`No later ${this.#incidentWord}`),
      slower: () => this.#changeSpeed(-1),
      faster: () => this.#changeSpeed(1),
      "full-screen": () =>
        document.fullscreenElement ? document.exitFullscreen() : this.#root.requestFullscreen?.(),
    };
    actions[action]();
  }

  /** @param {number} steps along the list of speeds */
  #changeSpeed(steps) {
    const list = this.#speed;
    list.selectedIndex = Math.max(0, Math.min(list.selectedIndex + steps, list.length - 1));
    this.#playhead.speed = Number(list.value);
  }

  /**
   * The keys work while the viewer is in view; further down the page they scroll as usual.
   * @param {KeyboardEvent} event
   */
  #press(event) {
    if (event.key === "Tab") this.#wasClicked = false;
    const action = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
    const { top, bottom } = this.#root.getBoundingClientRect();
    if (!action || isKeyInUse(event, this.#wasClicked) || bottom < 0 || top > innerHeight) return;
    event.preventDefault();
    this.#act(action, event.shiftKey);
  }

  /**
   * @param {HTMLElement} link to a turn of this page
   * @param {MouseEvent} event
   */
  #follow(link, event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    this.#playhead.pauseAt(Number(link.dataset.turn));
    this.#root.scrollIntoView({ block: "nearest" });
  }
}
