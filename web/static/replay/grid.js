// Draws the board of a Codenjoy game whose rules are unknown: a square of symbols as a grid, and
// anything else as text.
import { fillBox, snap, write } from "./canvas.js";
import { formatCount } from "./format.js";

/**
 * @typedef {object} GridFrame
 * @property {string | null} board the latest that the server sent
 * @property {boolean} [withheld] whether it sent none in this tick
 * @property {number} score
 *
 * @typedef {import("./canvas.js").Surface} Surface
 * @typedef {import("./canvas.js").Box} Box
 */

const HEADING_PX = 30;
const LARGEST_CELL_PX = 56;
const PADDING_PX = 8;
const TEXT_PX = { least: 7, most: 15, lineHeight: 1.35, letterWidth: 0.62 };
const FONT = "ui-monospace, 'DejaVu Sans Mono', monospace";
/** Spreads the hues of symbols with neighbouring codes. */
const GOLDEN_ANGLE = 137.5;
/** After a symbol such as ☺, it asks for the letter and not the emoji. */
const AS_TEXT = "\uFE0E";

/** @param {string} text */
function isJson(text) {
  try {
    return typeof JSON.parse(text) === "object";
  } catch {
    return false;
  }
}

/**
 * @param {GridFrame} frame
 * @returns {{cells: string[], size: number} | undefined} nothing unless the board is a square
 */
function squareOf({ board }) {
  const cells = [...(board ?? "")];
  const size = Math.sqrt(cells.length);
  return board && Number.isInteger(size) && !isJson(board) ? { cells, size } : undefined;
}

/**
 * @param {Surface} surface
 * @param {number} size
 */
function fitSquare({ width, height }, size) {
  const room = Math.min(Math.min(width, height - HEADING_PX) / size, LARGEST_CELL_PX);
  const cell = Math.max(1, Math.floor(room * devicePixelRatio)) / devicePixelRatio;
  return { x: snap((width - cell * size) / 2), y: HEADING_PX, cell, side: cell * size };
}

/**
 * Each symbol keeps one colour, so that walls and heroes stand out even where the cells are tiny.
 * @param {Surface} surface
 * @param {{cells: string[], size: number}} square
 * @returns {Box}
 */
function drawSquare(surface, { cells, size }) {
  const { ctx, theme } = surface;
  const { x, y, cell, side } = fitSquare(surface, size);
  const box = { x, y, width: side, height: side };
  fillBox(ctx, box, 0, theme.background);
  ctx.font = `${cell * 0.8}px ${FONT}`;
  ctx.textAlign = "center";
  ctx.textBaseline = "middle";
  for (const [i, symbol] of cells.entries()) {
    if (symbol === " ") continue;
    const [left, top] = [x + (i % size) * cell, y + Math.floor(i / size) * cell];
    const hue = ((symbol.codePointAt(0) ?? 0) * GOLDEN_ANGLE) % 360;
    ctx.fillStyle = `hsl(${hue} ${theme.isDark ? "40% 26%" : "60% 82%"})`;
    ctx.fillRect(left, top, cell, cell);
    ctx.fillStyle = theme.ink;
    ctx.fillText(symbol + AS_TEXT, left + cell / 2, top + cell * 0.54, cell);
  }
  return box;
}

/**
 * Wraps the text, in the largest letters that let it fit. What still does not fit is cut.
 * @param {Surface} surface
 * @param {string} text
 * @returns {Box}
 */
function drawText({ ctx, width, height, theme }, text) {
  const box = { x: 0, y: HEADING_PX, width, height: height - HEADING_PX };
  const room = { width: width - 2 * PADDING_PX, height: box.height - 2 * PADDING_PX };
  const columnsAt = (/** @type {number} */ px) => Math.floor(room.width / (px * TEXT_PX.letterWidth));
  const rowsAt = (/** @type {number} */ px) => Math.floor(room.height / (px * TEXT_PX.lineHeight));
  const letters = [...text];
  let px = TEXT_PX.most;
  while (px > TEXT_PX.least && columnsAt(px) * rowsAt(px) < letters.length) px--;
  const [columns, rows] = [columnsAt(px), rowsAt(px)];
  if (letters.length > columns * rows) letters[columns * rows - 1] = "…";
  fillBox(ctx, box, PADDING_PX, theme.background);
  ctx.font = `${px}px ${FONT}`;
  ctx.textAlign = "left";
  ctx.textBaseline = "top";
  ctx.fillStyle = theme.ink;
  for (let row = 0; row < rows; row++) {
    const line = letters.slice(row * columns, (row + 1) * columns).join("");
    ctx.fillText(line, PADDING_PX, box.y + PADDING_PX + row * px * TEXT_PX.lineHeight, room.width);
  }
  return box;
}

/** @param {GridFrame} frame */
function describeScore({ score, withheld }) {
  return `Points gained: ${formatCount(score)}${withheld ? " · no new board" : ""}`;
}

/** @type {import("./canvas.js").Drawing<GridFrame>} */
export const grid = {
  scoreName: "Points gained",
  height: (width) => width + HEADING_PX,

  draw(surface, { frame }) {
    const square = squareOf(frame);
    const { x } = square ? drawSquare(surface, square) : drawText(surface, frame.board ?? "");
    const style = { size: 15, colour: surface.theme.ink, room: surface.width - x };
    write(surface.ctx, describeScore(frame), { x, y: HEADING_PX / 2 }, style);
  },

  describe({ frame }) {
    const size = squareOf(frame)?.size;
    return `${describeScore(frame)}. ${size ? `A board of ${size} by ${size} cells.` : "The board as text."}`;
  },

  events({ frame, next }) {
    const gain = next ? next.score - frame.score : 0;
    return gain > 0 ? [`Scores ${formatCount(gain)}`] : [];
  },

  inspect(surface, { frame, pointer }) {
    const square = pointer && squareOf(frame);
    if (!square) return [];
    const { size, cells } = square;
    const { x, y, cell } = fitSquare(surface, size);
    const [column, row] = [pointer.x - x, pointer.y - y].map((length) => Math.floor(length / cell));
    if (Math.min(column, row) < 0 || Math.max(column, row) >= size) return [];
    // Codenjoy counts rows from the bottom.
    return [`“${cells[row * size + column]}${AS_TEXT}”`, `x ${column}, y ${size - 1 - row}`];
  },
};
