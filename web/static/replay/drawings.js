import { royale } from "./royale.js";
import { tetris } from "./tetris.js";

/**
 * Each game's drawing, by the game's name.
 * @type {Record<string, import("./canvas.js").Drawing<any>>}
 */
export const drawings = { royale, tetris };
