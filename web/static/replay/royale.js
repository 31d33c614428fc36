// Draws Code Royale. runner/games/royale/royale_views.h describes the frames. Besides its colour,
// the first seat is round with solid lines, and the second a diamond with dashed ones.
import { drawMeter, fillBox, snap, stroke, write } from "./canvas.js";
import { formatCount } from "./format.js";

/**
 * @typedef {{gold: number, hp: number, disqualified: boolean, warnings: string[]}} Side
 * @typedef {{turn: number, players: Side[], knight_hp: number, sites: number[][], units: number[][]}} RoyaleFrame
 * @typedef {import("./canvas.js").Scene<RoyaleFrame>} RoyaleScene
 * @typedef {import("./canvas.js").Surface} Surface
 * @typedef {import("./canvas.js").Point} Point
 * @typedef {ReturnType<typeof sitesOf>[number]} Site
 * @typedef {ReturnType<typeof unitsOf>[number]} Unit
 */

const FIELD = { width: 1920, height: 1000 };
const [MINE, TOWER, BARRACKS] = [0, 1, 2];
const QUEEN = -1;
const FULL_TOWER_HP = 800;
const GOLD = { light: "#855400", dark: "#f2c53d" };
const SMALLEST_TEXT_PX = 8;
const POINTER_SLACK_PX = 8;

// Each lies in a square from -10 to 10.
const ICONS = {
  queen: "M-8 7L-10-6L-4.5-1L0-9L4.5-1L10-6L8 7Z",
  knight: "M0-10L2.4-7V2H6V5H1.6V10H-1.6V5H-6V2H-2.4V-7Z",
  archer: "M9-9L7 1L4.2-1.8L-6.6 9L-9 6.6L1.8-4.2L-1-7Z",
  giant: "M-8-9H8V-1H2V10H-2V-1H-8Z",
  mine: "M-10 8L-8 1H-2.5L-.5 8ZM.5 8L2.5 1H8L10 8ZM-5-.5L-3-7.5H3L5-.5Z",
  tower: "M-7-10H-4V-7H-1.5V-10H1.5V-7H4V-10H7V-4L5-2L6.5 10H-6.5L-5-2L-7-4Z",
};

/** @type {Record<number, {name: keyof typeof ICONS, radius: number, hp?: number, turns?: number}>} */
const UNIT_TYPES = {
  [QUEEN]: { name: "queen", radius: 30 },
  0: { name: "knight", radius: 20, turns: 5 },
  1: { name: "archer", radius: 25, hp: 45, turns: 8 },
  2: { name: "giant", radius: 40, hp: 200, turns: 10 },
};

/** @param {RoyaleFrame} frame */
function sitesOf(frame) {
  return frame.sites.map(([x, y, radius, gold, maxRate, structure, owner, p1, p2], id) => {
    return { id, x, y, radius, gold, maxRate, structure, owner, p1, p2 };
  });
}

/**
 * The units on their way to where the next frame has them. Those that die on the way fade.
 * @param {RoyaleScene} scene
 */
function unitsOf({ frame, next, first = frame, progress = 0 }) {
  const later = new Map((next ?? frame).units.map((unit) => [unit[0], unit]));
  return frame.units.map(([id, owner, type, x, y, hp]) => {
    const [, , , toX = x, toY = y] = later.get(id) ?? [];
    const { name, radius, hp: fixedHp } = UNIT_TYPES[type];
    const fullHp = fixedHp ?? (type === QUEEN ? first.players[owner].hp : frame.knight_hp);
    const place = { x: x + (toX - x) * progress, y: y + (toY - y) * progress };
    return { ...place, owner, name, radius, hp, fullHp, opacity: later.has(id) ? 1 : 1 - progress };
  });
}

/** @param {number} width */
function headerHeight(width) {
  return Math.max(46, width * 0.07);
}

/**
 * Where the field lies on the canvas, below the header.
 * @param {Surface} surface
 */
function fitField({ width, height }) {
  const header = headerHeight(Math.min(width, height * 1.7));
  const scale = Math.max(0.01, Math.min(width / FIELD.width, (height - header) / FIELD.height));
  const top = (height - header - FIELD.height * scale) / 2;
  return { x: snap((width - FIELD.width * scale) / 2), y: snap(top + header), scale, header };
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Point} centre
 * @param {number} radius
 */
function traceCircle(ctx, { x, y }, radius) {
  ctx.beginPath();
  ctx.arc(x, y, radius, 0, 2 * Math.PI);
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {keyof typeof ICONS} icon
 * @param {Point} centre
 * @param {number} radius
 * @param {string} colour
 */
function drawIcon(ctx, icon, { x, y }, radius, colour) {
  ctx.save();
  ctx.translate(x, y);
  ctx.scale(radius / 10, radius / 10);
  ctx.fillStyle = colour;
  ctx.fill(new Path2D(ICONS[icon]));
  ctx.restore();
}

/**
 * The seat's shape in its colour, with an icon on it.
 * @param {Surface} surface
 * @param {Point & {owner: number}} place
 * @param {number} radius
 * @param {keyof typeof ICONS} icon
 */
function drawToken({ ctx, theme }, { x, y, owner }, radius, icon) {
  ctx.save();
  ctx.translate(x, y);
  ctx.scale(radius / 16, radius / 16);
  ctx.save();
  ctx.rotate(Math.PI / 4);
  ctx.beginPath();
  if (owner === 0) ctx.arc(0, 0, 16, 0, 2 * Math.PI);
  else ctx.roundRect(-14.5, -14.5, 29, 29, 3);
  ctx.restore();
  stroke(ctx, theme.background, 3);
  ctx.fillStyle = theme.seats[owner];
  ctx.fill();
  ctx.restore();
  drawIcon(ctx, icon, { x, y }, radius * 0.62, theme.background);
}

/**
 * @param {Surface} surface
 * @param {Site} tower
 */
function drawRange({ ctx, theme }, tower) {
  traceCircle(ctx, tower, tower.p2);
  ctx.fillStyle = theme.seats[tower.owner];
  ctx.globalAlpha = 0.05;
  ctx.fill();
  ctx.globalAlpha = 0.5;
  stroke(ctx, theme.seats[tower.owner], 2.5, tower.owner === 0 ? [] : [16, 12]);
  ctx.globalAlpha = 1;
}

/**
 * How a structure is shown: its icon, how full its bar is, and a few words.
 * @param {Site} site
 * @returns {{icon: keyof typeof ICONS, share: number, title: string, details: string[]} | undefined}
 */
function structureOf({ structure, maxRate, p1, p2 }) {
  if (structure === MINE)
    return {
      icon: "mine",
      share: p1 / maxRate,
      title: "mine",
      details: [`Mines ${p1} gold a turn`],
    };
  if (structure === TOWER)
    return {
      icon: "tower",
      share: p1 / FULL_TOWER_HP,
      title: "tower",
      details: [`${p1} HP, range ${p2}`],
    };
  if (structure !== BARRACKS) return undefined;
  const { name, turns = 1 } = UNIT_TYPES[p2];
  const details = [p1 > 0 ? `Training, ready in ${p1}` : "Idle"];
  return {
    icon: name,
    share: p1 > 0 ? 1 - p1 / (turns + 1) : 0,
    title: `${name} barracks`,
    details,
  };
}

/**
 * @param {Surface} surface
 * @param {Site} site
 * @param {number} scale
 */
function drawSite({ ctx, theme }, site, scale) {
  const { x, y, radius, owner } = site;
  const hasRoom = 24 * scale >= SMALLEST_TEXT_PX;
  const label = { size: 24, colour: theme.muted, align: /** @type {const} */ ("center") };
  const structure = structureOf(site);
  traceCircle(ctx, site, radius - 2);
  ctx.fillStyle = theme.grid;
  ctx.fill();
  if (structure) {
    const colour = theme.seats[owner];
    stroke(ctx, colour, Math.max(4, 1.2 / scale), owner === 0 ? [] : [18, 10]);
    drawIcon(
      ctx,
      structure.icon,
      { x, y: hasRoom ? y + 2 : y - 8 },
      radius * (hasRoom ? 0.36 : 0.45),
      colour,
    );
    if (hasRoom) write(ctx, `${site.id}`, { x, y: y - radius * 0.6 }, label);
    const bar = { x: x - radius * 0.42, y: y + radius * 0.54, width: radius * 0.84, height: 9 };
    fillBox(ctx, bar, bar.height / 2, theme.background);
    fillBox(ctx, { ...bar, width: bar.width * structure.share }, bar.height / 2, colour);
  } else if (hasRoom && site.gold >= 0) {
    write(ctx, `${site.id}`, { x, y: y - 12 }, { ...label, size: 34 });
    write(
      ctx,
      `${site.gold} g`,
      { x, y: y + 22 },
      { ...label, colour: theme.isDark ? GOLD.dark : GOLD.light },
    );
  } else {
    write(ctx, `${site.id}`, site, { ...label, size: Math.max(34, SMALLEST_TEXT_PX / scale) });
  }
}

/**
 * @param {Surface} surface
 * @param {Unit} unit
 */
function drawUnit(surface, unit) {
  const { ctx, theme } = surface;
  const { x, y, radius } = unit;
  ctx.globalAlpha = unit.opacity;
  if (unit.name === "queen") {
    traceCircle(ctx, unit, radius + 12);
    ctx.fillStyle = theme.background;
    ctx.fill();
    stroke(ctx, theme.ink, 4);
  }
  drawToken(surface, unit, radius, unit.name);
  const bar = { x: x - radius, y: y - radius - 14, width: 2 * radius, height: 6 };
  if (unit.name !== "queen")
    drawMeter(surface, bar, unit.hp / unit.fullHp, theme.seats[unit.owner]);
  ctx.globalAlpha = 1;
}

/**
 * One seat's name, HP and gold.
 * @param {Surface} surface
 * @param {RoyaleScene} scene
 * @param {number} seat
 */
function drawHeader(surface, { frame, first = frame, names = [] }, seat) {
  const { ctx, theme } = surface;
  const field = fitField(surface);
  const unit = field.header / 10;
  const width = FIELD.width * field.scale * 0.475;
  const x = field.x + seat * (FIELD.width * field.scale - width);
  const y = field.y - field.header;
  const { hp, gold, disqualified } = frame.players[seat];
  const mines = sitesOf(frame).filter((site) => site.owner === seat && site.structure === MINE);
  const income = mines.reduce((sum, mine) => sum + mine.p1, 0);
  const strong = { size: unit * 2.7, colour: theme.ink, weight: 700 };
  const left = x + unit * 6;
  drawToken(surface, { x: x + unit * 2.7, y: y + unit * 3.4, owner: seat }, unit * 2.1, "queen");
  write(
    ctx,
    names[seat] ?? "",
    { x: left, y: y + unit * 1.9 },
    { ...strong, room: width - unit * 18 },
  );
  write(
    ctx,
    disqualified ? "Out" : `${hp} HP`,
    { x: x + width, y: y + unit * 1.9 },
    { ...strong, align: "right" },
  );
  const goldText = `${formatCount(gold)} gold${income > 0 ? `, +${income} a turn` : ""}`;
  write(
    ctx,
    goldText,
    { x: left, y: y + unit * 5.1 },
    { size: unit * 2.2, colour: theme.muted, weight: 500 },
  );
  const bar = { x, y: y + unit * 7.2, width, height: unit * 1.2 };
  drawMeter(surface, bar, disqualified ? 0 : hp / first.players[seat].hp, theme.seats[seat]);
}

/**
 * The nearest unit that the pointer touches, or else the site.
 * @param {Surface} surface
 * @param {RoyaleScene} scene
 */
function pointedAt(surface, scene) {
  if (!scene.pointer) return undefined;
  const field = fitField(surface);
  const [x, y] = [
    (scene.pointer.x - field.x) / field.scale,
    (scene.pointer.y - field.y) / field.scale,
  ];
  const gap = (/** @type {Unit | Site} */ thing) =>
    Math.hypot(thing.x - x, thing.y - y) - thing.radius;
  const touched = (/** @type {(Unit | Site)[]} */ things) =>
    things
      .sort((a, b) => gap(a) - gap(b))
      .find((thing) => gap(thing) * field.scale < POINTER_SLACK_PX);
  return touched(unitsOf(scene)) ?? touched(sitesOf(scene.frame));
}

/** @type {import("./canvas.js").Drawing<RoyaleFrame>} */
export const royale = {
  scoreName: "Queen's HP",
  height: (width) => headerHeight(width) + (width * FIELD.height) / FIELD.width,

  draw(surface, scene) {
    const { ctx, theme } = surface;
    const { x, y, scale } = fitField(surface);
    scene.frame.players.forEach((_, seat) => drawHeader(surface, scene, seat));
    ctx.translate(x, y);
    ctx.scale(scale, scale);
    fillBox(ctx, { x: 0, y: 0, ...FIELD }, 16, theme.background);
    ctx.clip();
    const sites = sitesOf(scene.frame);
    for (const site of sites) if (site.structure === TOWER) drawRange(surface, site);
    for (const site of sites) drawSite(surface, site, scale);
    // The queens come first in the list, and belong on top.
    for (const unit of unitsOf(scene).reverse()) drawUnit(surface, unit);
    const thing = pointedAt(surface, scene);
    if (!thing) return;
    traceCircle(ctx, thing, thing.radius + 8);
    stroke(ctx, theme.ink, 2 / scale);
  },

  describe({ frame, names = [] }) {
    return frame.players
      .map(({ hp, gold }, seat) => `${names[seat]}: ${hp} HP, ${gold} gold.`)
      .join(" ");
  },

  events({ frame, next }, seat) {
    if (!next) return [];
    const lost = frame.players[seat].hp - next.players[seat].hp;
    return [...next.players[seat].warnings, ...(lost > 0 ? [`The queen loses ${lost} HP`] : [])];
  },

  inspect(surface, scene) {
    const thing = pointedAt(surface, scene);
    if (!thing) return [];
    const owner = scene.names?.[thing.owner];
    const place = `At ${Math.round(thing.x)}, ${Math.round(thing.y)}`;
    if ("hp" in thing)
      return [`${owner}'s ${thing.name}`, `${thing.hp} of ${thing.fullHp} HP`, place];
    const structure = structureOf(thing);
    return [
      `Site ${thing.id}${structure ? `: ${owner}'s ${structure.title}` : ""}`,
      ...(structure?.details ?? []),
      ...(thing.gold >= 0 ? [`${thing.gold} gold left, at most ${thing.maxRate} a turn`] : []),
      `${place}, radius ${thing.radius}`,
    ];
  },
};
