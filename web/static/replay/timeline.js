// The chart of each bot's score over the game, with penalties and faults marked. A click seeks. A
// referee's game has no scores before its end, and shows thinking times.
import { themeOf } from "./canvas.js";
import { part } from "./elements.js";
import { capitalise, describeCounts, formatCount } from "./format.js";

/**
 * @typedef {import("./recording.js").SeatOutline & {name: string, line: number[][], labels: Record<string, string>}} Series
 * @typedef {{x: number, y: number, note?: string}} Marker
 * @typedef {import("chart.js").ChartDataset<"line", Marker[]>} Dataset
 * @typedef {import("./canvas.js").Theme} Theme
 */

// A click this near a marker seeks to the marker's turn.
const MARKER_SNAP_PX = 8;
// If there are more markers than this, they are drawn small and behind the line.
const MANY_MARKERS = 40;

/**
 * @param {Series[]} series
 * @param {Theme} theme
 * @returns {Dataset[]}
 */
function datasetsOf(series, theme) {
  const penalties = series.flatMap(({ name, labels, penalties: marks }) =>
    marks.map(({ turn, until, score, counts }) => {
      const span = until > turn ? ` (up to ${formatCount(until)})` : "";
      return { x: turn, y: score, note: `${name}: ${describeCounts(counts, labels)}${span}` };
    }),
  );
  const faults = series.flatMap(({ name, fault }) =>
    fault ? [{ x: fault.turn, y: fault.score, note: `${name}: ${fault.status}` }] : [],
  );
  const marked = {
    showLine: false,
    clip: 12,
    backgroundColor: theme.danger,
    borderColor: theme.danger,
  };
  const penaltySize =
    penalties.length > MANY_MARKERS ? { pointRadius: 3, order: 2 } : { pointRadius: 5 };
  /** @type {Dataset[]} */
  const datasets = [
    ...series.map(({ name, line }, i) => ({
      label: name,
      data: line.map(([x, y]) => ({ x, y })),
      borderColor: theme.seats[i],
      borderDash: i % 2 ? [6, 4] : [],
      borderWidth: 2,
      pointRadius: 0,
      pointStyle: /** @type {const} */ ("line"),
      order: 1,
    })),
    { ...marked, label: "Penalty", data: penalties, pointStyle: "triangle", ...penaltySize },
    {
      ...marked,
      label: "Fault",
      data: faults,
      pointStyle: "crossRot",
      pointRadius: 8,
      borderWidth: 3,
      borderColor: theme.ink,
    },
  ];
  return datasets.filter((dataset) => dataset.data.length > 0);
}

/**
 * Chart.js leaves the dashes out of a legend, which would leave only colour to tell lines apart.
 * @param {import("chart.js").Chart} chart
 */
function labelsWithDashes(chart) {
  return Chart.defaults.plugins.legend.labels.generateLabels(chart).map((label) => {
    const dataset = /** @type {Dataset} */ (chart.data.datasets[Number(label.datasetIndex)]);
    return { ...label, lineDash: /** @type {number[] | undefined} */ (dataset.borderDash) };
  });
}

/**
 * @param {{turns: number, turnWord: string, axisName: string, isWhole: boolean}} axes
 * @param {Theme} theme
 * @param {{size: number, family: string}} font
 * @returns {import("chart.js").ChartOptions<"line">}
 */
function optionsOf({ turns, turnWord, axisName, isWhole }, theme, font) {
  const grid = { color: theme.grid, borderColor: theme.grid };
  const ticks = { color: theme.muted, font, precision: 0, maxRotation: 0 };
  // With fewer digits, 1,500 would read as 2K.
  const compact = new Intl.NumberFormat("en-US", {
    notation: "compact",
    maximumSignificantDigits: 3,
  });
  const noteOf = (/** @type {import("chart.js").TooltipItem<"line">} */ { raw, dataset, parsed }) =>
    /** @type {Marker} */ (raw).note ?? `${dataset.label}: ${formatCount(parsed.y)}`;
  return {
    animation: false,
    locale: "en-US",
    maintainAspectRatio: false,
    interaction: { mode: "nearest", axis: "x", intersect: false },
    scales: {
      x: {
        type: "linear",
        min: 0,
        max: Math.max(turns, 1),
        grid,
        ticks: { ...ticks, maxTicksLimit: 10 },
      },
      y: {
        beginAtZero: true,
        grid,
        ticks: { ...ticks, precision: isWhole ? 0 : undefined, maxTicksLimit: 5, callback: (value) => compact.format(Number(value)) },
        title: { display: true, text: axisName, color: theme.muted, font },
      },
    },
    plugins: {
      legend: {
        align: "end",
        labels: {
          color: theme.ink,
          font,
          usePointStyle: true,
          boxHeight: font.size * 0.6,
          // @ts-expect-error Chart.js 3.9 has this option, and its types lack it.
          pointStyleWidth: font.size * 2,
          generateLabels: labelsWithDashes,
          sort: (a, b) => Number(a.datasetIndex) - Number(b.datasetIndex),
        },
      },
      tooltip: {
        displayColors: false,
        callbacks: {
          title: ([item]) => `${capitalise(turnWord)} ${formatCount(item.parsed.x)}`,
          label: noteOf,
        },
      },
    },
  };
}

export class Timeline {
  /** @type {import("chart.js").Chart<"line", Marker[]> | undefined} */
  #chart;
  #time = 0;
  #canvas;
  #cursor;
  #series;
  #axes;

  /**
   * @param {HTMLElement} root
   * @param {(import("./game_view.js").GameView | import("./asks_view.js").AsksView)[]} views
   * @param {import("./playhead.js").Playhead} playhead
   */
  constructor(root, views, playhead) {
    this.#canvas = part(root, "chart", HTMLCanvasElement);
    this.#cursor = part(root, "cursor", HTMLElement);
    this.#series = views.flatMap(({ recording, names, lines }) =>
      recording.outline.players.map((seat, i) => ({ ...seat, name: names[i], line: lines[i], labels: recording.outline.labels })),
    );
    const [{ recording, axisName }] = views;
    this.#axes = {
      turns: playhead.turns,
      turnWord: recording.outline.turn_word,
      axisName,
      isWhole: !recording.outline.refereed,
    };
    this.#canvas.addEventListener("click", (event) => {
      const turn = this.#turnAt(event.offsetX, event.offsetY);
      if (turn !== undefined) playhead.pauseAt(turn);
    });
  }

  /** Loads Chart.js, unless the page has it already, and draws the chart. */
  start() {
    if ("Chart" in window) return this.repaint();
    const script = document.createElement("script");
    script.src = this.#canvas.dataset.library ?? "";
    script.addEventListener("load", () => this.repaint());
    document.head.append(script);
  }

  repaint() {
    if (!("Chart" in window)) return;
    const theme = themeOf(this.#canvas);
    const { fontSize, fontFamily } = getComputedStyle(this.#canvas);
    this.#chart?.destroy();
    this.#chart = new Chart(this.#canvas, {
      type: "line",
      data: { datasets: datasetsOf(this.#series, theme) },
      options: optionsOf(this.#axes, theme, {
        size: Number.parseFloat(fontSize),
        family: fontFamily,
      }),
      plugins: [{ id: "cursor", afterRender: () => this.show(this.#time) }],
    });
    this.show(this.#time);
  }

  /**
   * The cursor is an element over the chart, so that playing never redraws the chart.
   * @param {number} time in turns
   */
  show(time) {
    this.#time = time;
    if (!this.#chart?.chartArea) return;
    const { chartArea, scales } = this.#chart;
    this.#cursor.style.translate = `${scales.x.getPixelForValue(time)}px ${chartArea.top}px`;
    this.#cursor.style.height = `${chartArea.height}px`;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #turnAt(x, y) {
    if (!this.#chart || y < this.#chart.chartArea.top - MARKER_SNAP_PX) return undefined;
    const scale = this.#chart.scales.x;
    const distance = (/** @type {number} */ turn) => Math.abs(scale.getPixelForValue(turn) - x);
    const [nearest] = this.#series
      .flatMap(({ penalties, fault }) =>
        [...(fault ? [fault] : []), ...penalties].map((mark) => mark.turn),
      )
      .sort((a, b) => distance(a) - distance(b));
    return nearest !== undefined && distance(nearest) <= MARKER_SNAP_PX
      ? nearest
      : scale.getValueForPixel(x);
  }
}
