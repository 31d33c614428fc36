// What the games' drawings share: a canvas that is sharp at any size and density, in either theme.
//
//     paint(canvas, tetris, { frame });
//
// The style sheet must give the canvas its size. Drawings work in CSS pixels.

/**
 * One moment of a game.
 * @template Frame
 * @typedef {object} Scene
 * @property {Frame} frame
 * @property {Frame} [next] the frame after this turn
 * @property {number} [progress] how far the turn has got towards `next`, from 0 to 1
 * @property {Frame} [first] the game's first frame
 * @property {string[]} [names] by seat
 * @property {Point} [pointer] the pointer's position
 */

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {ReturnType<typeof themeOf>} Theme
 * @typedef {{ctx: CanvasRenderingContext2D, width: number, height: number, theme: Theme}} Surface
 */

/**
 * Everything that the viewer needs to know about a game.
 * @template Frame
 * @typedef {object} Drawing
 * @property {string} scoreName
 * @property {(width: number) => number} height the best height for a canvas of that width
 * @property {(surface: Surface, scene: Scene<Frame>) => void} draw
 * @property {(scene: Scene<Frame>) => string} describe the picture in words
 * @property {(scene: Scene<Frame>, seat: number) => string[]} events what happens in the turn
 * @property {(surface: Surface, scene: Scene<Frame>) => string[]} [inspect] what is under the pointer
 */

const LIGHT = {
  isDark: false,
  ink: "#171b24",
  muted: "#5b6475",
  background: "#f1f4f9",
  grid: "#dfe4ee",
  danger: "#b9262d",
  seats: ["#2457d6", "#c2570c", "#12805c", "#8b3fc9", "#0b7f99", "#c42a80", "#857000", "#5b6475"],
};

const DARK = {
  isDark: true,
  ink: "#e8ebf1",
  muted: "#98a2b5",
  background: "#0e1117",
  grid: "#252c3a",
  danger: "#ff8d8d",
  seats: ["#7ea6ff", "#ffa45e", "#52d1a0", "#c79bf5", "#5bd0e8", "#ff8fc7", "#dccb54", "#98a2b5"],
};

/**
 * Infers the theme from the element's text colour, which works however the page chose its theme.
 * @param {Element} element
 */
export function themeOf(element) {
  const [red, green, blue] = (getComputedStyle(element).color.match(/[\d.]+/g) ?? []).map(Number);
  return red + green + blue > 3 * 127 ? DARK : LIGHT;
}

/**
 * @template Frame
 * @param {HTMLCanvasElement} canvas
 * @param {Pick<Drawing<Frame>, "draw">} drawing
 * @param {Scene<Frame>} scene
 * @returns {Surface}
 */
export function paint(canvas, drawing, scene) {
  const { clientWidth: width, clientHeight: height } = canvas;
  const [columns, rows] = [width, height].map((length) => Math.round(length * devicePixelRatio));
  if (canvas.width !== columns || canvas.height !== rows)
    [canvas.width, canvas.height] = [columns, rows];
  const ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const surface = { ctx, width, height, theme: themeOf(canvas) };
  ctx.clearRect(0, 0, columns, rows);
  ctx.save();
  ctx.scale(devicePixelRatio, devicePixelRatio);
  if (width > 0 && height > 0) drawing.draw(surface, scene);
  ctx.restore();
  return surface;
}

/**
 * The nearest length that is a whole number of the screen's pixels.
 * @param {number} length
 */
export function snap(length) {
  return Math.round(length * devicePixelRatio) / devicePixelRatio;
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Box} box
 * @param {number} radius
 * @param {string} colour
 */
export function fillBox(ctx, { x, y, width, height }, radius, colour) {
  ctx.beginPath();
  ctx.roundRect(x, y, width, height, Math.max(0, radius));
  ctx.fillStyle = colour;
  ctx.fill();
}

/**
 * Outlines the current path.
 * @param {CanvasRenderingContext2D} ctx
 * @param {string} colour
 * @param {number} width
 * @param {number[]} [dashes]
 */
export function stroke(ctx, colour, width, dashes = []) {
  ctx.strokeStyle = colour;
  ctx.lineWidth = width;
  ctx.setLineDash(dashes);
  ctx.stroke();
}

/**
 * A bar that is filled up to `share`, from 0 to 1.
 * @param {Surface} surface
 * @param {Box} box
 * @param {number} share
 * @param {string} colour
 */
export function drawMeter({ ctx, theme }, box, share, colour) {
  fillBox(ctx, box, box.height / 2, theme.grid);
  if (share > 0)
    fillBox(ctx, { ...box, width: box.width * Math.min(share, 1) }, box.height / 2, colour);
}

/**
 * Writes a line centred on `y`. One that is wider than `room` is cut short.
 * @param {CanvasRenderingContext2D} ctx
 * @param {string} text
 * @param {Point} at
 * @param {{size: number, colour: string, weight?: number, align?: CanvasTextAlign, room?: number}} style
 */
export function write(ctx, text, { x, y }, { size, colour, weight = 600, align = "left", room }) {
  ctx.font = `${weight} ${size}px system-ui, sans-serif`;
  ctx.fillStyle = colour;
  ctx.textAlign = align;
  ctx.textBaseline = "middle";
  const letters = [...text];
  while (room !== undefined && letters.length > 1 && ctx.measureText(letters.join("")).width > room)
    letters.splice(-2, 2, "…");
  ctx.fillText(letters.join(""), x, y);
}
