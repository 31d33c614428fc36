import { grid } from "./grid.js";
import { royale } from "./royale.js";
import { tetris } from "./tetris.js";

/**
 * Each built-in game's drawing, by the game's name.
 * @type {Record<string, import("./canvas.js").Drawing<any>>}
 */
const DRAWINGS = { royale, tetris };

/**
 * Any other game that has frames was played on a Codenjoy server.
 * @param {string} game
 * @returns {import("./canvas.js").Drawing<any>}
 */
export function drawingOf(game) {
  return Object.hasOwn(DRAWINGS, game) ? DRAWINGS[game] : grid;
}
