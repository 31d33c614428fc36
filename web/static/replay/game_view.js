// One game on the page: its picture, and what each bot saw, answered and logged in the turn.
import { paint } from "./canvas.js";
import { drawingOf } from "./drawings.js";
import { all, part, setText } from "./elements.js";
import { capitalise, describeCounts, describeDuration, formatCount } from "./format.js";

/**
 * @typedef {import("./recording.js").Turn} Turn
 * @typedef {import("./recording.js").Play} Play
 */

const TOOLTIP_GAP_PX = 14;
/** By the kind of move: why there may be no reply, and no input. */
const REASONS = {
  reply: { reply: "An empty reply", input: "An earlier input, unless it had just reconnected" },
  late: { reply: "No reply in time", input: "Nothing: it was still thinking" },
  absent: { reply: "No reply", input: "Nothing: it was gone" },
  over: { reply: "The game is over", input: "The game is over" },
};

/**
 * Shows the text or, where there is none, the reason in another style.
 * @param {HTMLElement} element
 * @param {string | undefined} text
 * @param {string} reason
 */
function showTextOrReason(element, text, reason) {
  setText(element, text || reason);
  element.classList.toggle("replay-nothing", !text);
}

/**
 * @param {HTMLElement} panel
 * @param {Play | undefined} play nothing after the last turn
 */
function showPlay(panel, play) {
  const field = (/** @type {string} */ name) => part(panel, name, HTMLElement);
  const rest = play?.reply_bytes
    ? `… (${formatCount(play.reply_bytes)} bytes in all; see the trace)`
    : "";
  const hasThinkingTime = play && (play.move === "reply" || play.thinking_us > 0);
  const isPrivate = play?.private && play.move === "reply";
  showTextOrReason(field("reply"), (play?.reply ?? "") + rest, isPrivate ? "Private" : REASONS[play?.move ?? "over"].reply);
  setText(field("thinking"), hasThinkingTime ? `thought ${describeDuration(play.thinking_us)}` : "");
}

/**
 * @param {HTMLElement} box
 * @param {Play | undefined} play nothing after the last turn
 * @param {boolean} isFault if so the box shows the log's end, where a traceback names the error
 */
function showLog(box, play, isFault) {
  const reason = play?.log_gap ? "Not kept: this part of the log was left out" : "Nothing";
  const warning = play?.log && play.log_gap ? "[Part of this turn's log may have been left out]\n" : "";
  showTextOrReason(box, warning + (play?.log ?? ""), play ? (box.dataset.absent ?? reason) : REASONS.over.reply);
  if (isFault) box.scrollTop = box.scrollHeight;
}

export class GameView {
  /** @type {import("./canvas.js").Scene<unknown> | undefined} */
  #scene;
  /** @type {import("./canvas.js").Point | undefined} */
  #pointer;
  #shownTurn = -1;
  #canvas;
  #tooltip;
  #panels;
  #logs;

  /**
   * @param {HTMLElement} element
   * @param {import("./recording.js").Recording} recording
   */
  constructor(element, recording) {
    this.recording = recording;
    this.drawing = drawingOf(recording.outline.game);
    this.#canvas = part(element, "canvas", HTMLCanvasElement);
    this.#tooltip = part(element, "tooltip", HTMLElement);
    this.#panels = all(element, ".replay-seat");
    this.#logs = all(element, ".replay-log");
    this.names = this.#panels.map((panel) => part(panel, "name", HTMLElement).textContent ?? "");
    this.#canvas.addEventListener("pointermove", (event) => this.#point(event));
    this.#canvas.addEventListener("pointerdown", (event) => this.#point(event));
    // A touch ends at once, so its tooltip stays shown.
    this.#canvas.addEventListener(
      "pointerleave",
      (event) => event.pointerType === "touch" || this.#point(),
    );
    this.#fit();
    new ResizeObserver(() => requestAnimationFrame(() => this.#fit())).observe(this.#canvas);
  }

  /**
   * @param {number} time in turns
   * @param {boolean} isPlaying
   */
  show(time, isPlaying) {
    const current = this.recording.at(Math.floor(time));
    if (!current) return;
    const { frame, next } = current;
    const progress = next ? time - current.turn : 0;
    this.#scene = { frame, next, progress, first: this.recording.firstFrame, names: this.names };
    this.repaint();
    this.#showInputs(current, isPlaying);
    if (current.turn === this.#shownTurn) return;
    this.#shownTurn = current.turn;
    this.#canvas.setAttribute("aria-label", this.drawing.describe(this.#scene));
    for (const [seat, panel] of this.#panels.entries()) {
      showPlay(panel, current.plays?.[seat]);
      showLog(this.#logs[seat], current.plays?.[seat], this.recording.outline.players[seat].fault?.turn === current.turn);
      const incident = this.#incidentOf(current, seat);
      const events = this.drawing.events(this.#scene, seat).join(". ");
      setText(part(panel, "setback", HTMLElement), incident);
      showTextOrReason(part(panel, "events", HTMLElement), events, incident ? "" : "Nothing of note");
    }
  }

  repaint() {
    if (!this.#scene) return;
    const scene = { ...this.#scene, pointer: this.#pointer };
    const surface = paint(this.#canvas, this.drawing, scene);
    this.#showDetails(this.drawing.inspect?.(surface, scene) ?? []);
  }

  /**
   * @param {Turn} current
   * @param {boolean} isPlaying
   */
  #showInputs({ turn, plays }, isPlaying) {
    const inputs = isPlaying ? undefined : this.recording.inputsAt(turn);
    const wait = isPlaying ? "Pause to read it" : "Loading…";
    for (const [seat, panel] of this.#panels.entries()) {
      const reason = inputs ? REASONS[plays?.[seat].move ?? "over"].input : wait;
      showTextOrReason(part(panel, "input", HTMLElement), inputs?.[seat] ?? "", reason);
    }
  }

  /**
   * @param {Turn} current
   * @param {number} seat
   */
  #incidentOf({ turn, plays }, seat) {
    const { labels, players } = this.recording.outline;
    const { fault } = players[seat];
    const penalties = plays?.[seat].penalties;
    const lines = penalties ? [`Penalty: ${describeCounts(penalties, labels)}`] : [];
    // In a live event, a bot may come back from its fault.
    const isGone = (plays?.[seat].move ?? "absent") === "absent";
    if (fault && (turn === fault.turn || (turn > fault.turn && isGone)))
      lines.push(`${capitalise(fault.status)}: ${fault.cause}`);
    return lines.join("\n");
  }

  /** @param {string[]} lines */
  #showDetails(lines) {
    const tooltip = this.#tooltip;
    tooltip.hidden = lines.length === 0;
    if (!this.#pointer || tooltip.hidden) return;
    setText(tooltip, lines.join("\n"));
    const place = (
      /** @type {number} */ at,
      /** @type {number} */ size,
      /** @type {number} */ room,
    ) =>
      Math.max(
        0,
        at + TOOLTIP_GAP_PX + size > room ? at - TOOLTIP_GAP_PX - size : at + TOOLTIP_GAP_PX,
      );
    const x = place(this.#pointer.x, tooltip.offsetWidth, this.#canvas.clientWidth);
    const y = place(this.#pointer.y, tooltip.offsetHeight, this.#canvas.clientHeight);
    tooltip.style.translate = `${x}px ${y}px`;
  }

  /** @param {PointerEvent} [event] */
  #point(event) {
    this.#pointer = event && { x: event.offsetX, y: event.offsetY };
    this.repaint();
  }

  #fit() {
    this.#canvas.style.height = `${Math.round(this.drawing.height(this.#canvas.clientWidth))}px`;
    this.repaint();
  }
}
