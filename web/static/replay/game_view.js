// One game on the page: its picture, and what each bot saw, answered and logged in the turn.
import { paint } from "./canvas.js";
import { drawingOf } from "./drawings.js";
import { all, part, setText } from "./elements.js";
import { describeCounts } from "./format.js";
import { describeFault, describeUnloadedInput, REASONS, showLog, showPlay, showTextOrReason } from "./panels.js";

/** @typedef {import("./recording.js").Turn} Turn */

const TOOLTIP_GAP_PX = 14;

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
    this.axisName = this.drawing.scoreName;
    this.lines = recording.outline.players.map((seat) => seat.scores);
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
    for (const [seat, panel] of this.#panels.entries()) {
      const reason = inputs ? REASONS[plays?.[seat].move ?? "over"].input : describeUnloadedInput(isPlaying);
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
      lines.push(describeFault(fault));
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
