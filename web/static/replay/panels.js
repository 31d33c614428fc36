// What a bot answered and logged in a turn, as every game shows it.
import { part, setText } from "./elements.js";
import { capitalise, describeDuration, formatCount } from "./format.js";

/** @typedef {import("./recording.js").Play} Play */

/** By the kind of move: why there may be no reply, and no input. */
export const REASONS = {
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
export function showTextOrReason(element, text, reason) {
  setText(element, text || reason);
  element.classList.toggle("replay-nothing", !text);
}

/**
 * @param {HTMLElement} panel
 * @param {Play | undefined} play nothing after the last turn
 */
export function showPlay(panel, play) {
  const field = (/** @type {string} */ name) => part(panel, name, HTMLElement);
  const rest = describeCut(play?.reply_bytes);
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
export function showLog(box, play, isFault) {
  const reason = play?.log_gap ? "Not kept: this part of the log was left out" : "Nothing";
  const warning = play?.log && play.log_gap ? "[Part of this turn's log may have been left out]\n" : "";
  showTextOrReason(box, warning + (play?.log ?? ""), play ? (box.dataset.absent ?? reason) : REASONS.over.reply);
  if (isFault) box.scrollTop = box.scrollHeight;
}

/** @param {number | undefined} bytes the whole length of a text, if it was cut */
export function describeCut(bytes) {
  return bytes ? `… (${formatCount(bytes)} bytes in all; see the trace)` : "";
}

/** @param {{status: string, cause: string}} fault */
export function describeFault({ status, cause }) {
  return `${capitalise(status)}: ${cause}`;
}

/** @param {boolean} isPlaying */
export function describeUnloadedInput(isPlaying) {
  return isPlaying ? "Pause to read it" : "Loading…";
}
