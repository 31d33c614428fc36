// A referee's game on the page: what the referee said, and what each bot saw, answered and logged.
import { all, part, setText } from "./elements.js";
import { formatCount } from "./format.js";
import { describeCut, describeFault, describeUnloadedInput, REASONS, showLog, showPlay, showTextOrReason } from "./panels.js";

/** @typedef {import("./recording.js").Turn} Turn */

const WITHHELD = "Private, since it may quote a private bot";

/**
 * The turn's summaries, in the order in which the referee gave them.
 * @param {Turn} current
 */
function summariesOf({ frame, plays = [] }) {
  const asked = [...plays].sort((a, b) => (a.ask ?? 0) - (b.ask ?? 0));
  return [/** @type {{summary?: string, summary_bytes?: number}} */ (frame), ...asked]
    .flatMap(({ summary, summary_bytes }) => (summary ? [summary.trimEnd() + describeCut(summary_bytes)] : []))
    .join("\n");
}

export class AsksView {
  #shownTurn = -1;
  #summary;
  #panels;

  /**
   * @param {HTMLElement} element
   * @param {import("./recording.js").Recording} recording
   */
  constructor(element, recording) {
    this.recording = recording;
    this.#summary = part(element, "summary", HTMLElement);
    this.#panels = all(element, ".replay-asked");
    this.names = this.#panels.map((panel) => part(panel, "name", HTMLElement).textContent ?? "");
    this.axisName = "Thinking, ms";
    this.lines = recording.outline.players.map(({ thinking_us = [] }) =>
      thinking_us.map(([turn, time]) => [turn, Number(time.toPrecision(2)) / 1000]),
    );
  }

  /**
   * @param {number} time in turns
   * @param {boolean} isPlaying
   */
  show(time, isPlaying) {
    const current = this.recording.at(Math.floor(time));
    if (!current) return;
    this.#showInputs(current, isPlaying);
    if (current.turn === this.#shownTurn) return;
    this.#shownTurn = current.turn;
    const { players, withheld } = this.recording.outline;
    const reason = withheld ? WITHHELD : "Nothing";
    showTextOrReason(this.#summary, summariesOf(current), current.plays ? reason : REASONS.over.reply);
    for (const [seat, panel] of this.#panels.entries()) {
      const play = current.plays?.[seat];
      const { fault } = players[seat];
      showPlay(panel, play);
      showLog(part(panel, "log", HTMLElement), play, fault?.turn === current.turn);
      setText(part(panel, "order", HTMLElement), play?.ask === undefined ? "" : `ask ${formatCount(play.ask)}`);
      setText(part(panel, "setback", HTMLElement), fault && current.turn >= fault.turn ? describeFault(fault) : "");
    }
  }

  /**
   * @param {Turn} current
   * @param {boolean} isPlaying
   */
  #showInputs({ turn, plays }, isPlaying) {
    const inputs = isPlaying ? undefined : this.recording.inputsAt(turn);
    for (const [seat, panel] of this.#panels.entries()) {
      const play = plays?.[seat];
      const input = inputs?.[seat];
      const reason = inputs ? this.#explainNoInput(play) : describeUnloadedInput(isPlaying);
      showTextOrReason(part(panel, "input", HTMLElement), input ? input + describeCut(play?.input_bytes) : "", reason);
    }
  }

  /** @param {import("./recording.js").Play | undefined} play nothing after the last turn */
  #explainNoInput(play) {
    if (!play) return REASONS.over.input;
    if (play.ask === undefined) return "Nothing: it was not asked again";
    return this.recording.outline.withheld ? WITHHELD : "Nothing: it spoke first";
  }
}
