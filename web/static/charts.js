// Draws each <canvas data-chart="KIND" data-values="JSON">, which may have data-source="ADDRESS" in
// place of its values. A classic script, so that it also runs from an exported folder.

/**
 * @typedef {import("chart.js").ChartConfiguration<any>} Configuration
 * @typedef {{path: number[][], accept_at: number, reject_at: number}} SequentialTest
 * @typedef {{seed: string | null, difference: number, game: number, points?: number}} SharedSeed
 * @typedef {{games: number, value: number, low: number, high: number}} Belief
 * @typedef {{start: number | null, whole: boolean, path: Belief[]}} TunedRange
 * @typedef {{game: number, mean_us: number, worst_us: number}} TimedGame
 * @typedef {[version: number, rating: number, from: number, until: number | null]} LadderEntry
 * @typedef {{name: string, bot: string, entries: LadderEntry[]}} RatingLine
 */
(() => {
  /** @param {string} name */
  const cssVariable = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
  /** @param {string} text */
  const titled = (text) => ({ display: true, text });
  /** @param {number} number */
  const signed = (number) => number.toLocaleString("en", { signDisplay: "exceptZero" });

  /** @param {number} microseconds */
  function duration(microseconds) {
    const [size, unit] = microseconds >= 1e6 ? [1e6, "s"] : microseconds >= 1e3 ? [1e3, "ms"] : [1, "µs"];
    return `${Number((microseconds / size).toPrecision(3))} ${unit}`;
  }

  /** Options that make a point, or its column, a link.
   * @param {(index: number) => string} addressOf */
  function linked(addressOf) {
    return {
      interaction: { mode: "index", intersect: false },
      /** @param {unknown} _event @param {{index: number}[]} points */
      onClick: (_event, points) => points.length > 0 && location.assign(addressOf(points[0].index)),
    };
  }

  /** @param {SequentialTest} test @returns {Configuration} */
  function path(test) {
    const points = [[0, 0], ...test.path].map(([x, y]) => ({ x, y }));
    const last = points[points.length - 1].x;
    /** @param {string} label @param {number} y @param {string} colour @param {number[]} borderDash */
    const bound = (label, y, colour, borderDash) => ({
      label, data: [{ x: 0, y }, { x: last, y }], borderColor: cssVariable(colour), borderDash, borderWidth: 1.5,
    });
    const datasets = [
      { label: "Evidence", data: points, borderColor: cssVariable("accent"), borderWidth: 2 },
      bound("Better (above)", test.accept_at, "good", [7, 4]),
      bound("Not better (below)", test.reject_at, "bad", [2, 3]),
    ];
    const scales = { x: { type: "linear", max: last, title: titled("Seeds"), ticks: { precision: 0 } } };
    const plugins = { legend: { labels: { boxHeight: 0 } } };
    return { type: "line", data: { datasets }, options: { scales, plugins, elements: { point: { radius: 0 } } } };
  }

  /** @param {SharedSeed[]} rows @param {HTMLElement} canvas @returns {Configuration} */
  function seeds(rows, canvas) {
    const data = rows.map((row) => row.difference);
    const backgroundColor = data.map((difference) => cssVariable(difference < 0 ? "rival" : "accent"));
    /** @param {{dataIndex: number}} point */
    const label = ({ dataIndex }) => {
      const { difference, points } = rows[dataIndex];
      return signed(difference) + (points === undefined ? "" : `, ${points} of 2 points`);
    };
    const { address, games } = canvas.dataset;
    return {
      type: "bar",
      data: {
        labels: rows.map((row) => (row.seed ? `Seed ${row.seed}` : `Game ${row.game}`)),
        datasets: [{ data, backgroundColor, minBarLength: 1, maxBarThickness: 40, categoryPercentage: 1 }],
      },
      options: {
        ...linked((i) => (address ? `${address}&game_id=${rows[i].game}#replays` : `${games}${rows[i].game}`)),
        scales: { x: { display: false }, y: { ticks: { maxTicksLimit: 7, callback: signed } } },
        plugins: { legend: { display: false }, tooltip: { displayColors: false, callbacks: { label } } },
      },
    };
  }

  /** @param {TimedGame[]} games @param {HTMLElement} canvas @returns {Configuration} */
  function thinking(games, canvas) {
    /** @param {string} label @param {"mean_us" | "worst_us"} key @param {string} colour @param {string} pointStyle */
    const series = (label, key, colour, pointStyle) => ({
      label, data: games.map((game) => game[key] || null), backgroundColor: cssVariable(colour), borderWidth: 0, clip: 8, showLine: false, pointStyle,
    });
    /** @param {number} value */
    const powerOfTen = (value) => (Number.isInteger(Math.log10(value)) ? duration(value) : null);
    /** @param {{dataset: {label: string}, raw: number}} point */
    const label = ({ dataset, raw }) => `${dataset.label}: ${duration(raw)}`;
    const times = games.flatMap((game) => [game.mean_us, game.worst_us]).filter((time) => time > 0);
    const min = 10 ** Math.floor(Math.log10(Math.min(1e9, ...times)));
    const max = 10 ** Math.ceil(Math.log10(Math.max(min * 10, ...times)));
    return {
      type: "line",
      data: {
        labels: games.map((game) => `Game ${game.game}`),
        datasets: [series("Mean turn", "mean_us", "accent", "circle"), series("Longest turn", "worst_us", "rival", "triangle")],
      },
      options: {
        ...linked((i) => `${canvas.dataset.games}${games[i].game}`),
        scales: {
          x: { offset: true, ticks: { display: false }, grid: { display: false }, title: titled(`Its last ${games.length} games`) },
          y: { type: "logarithmic", min, max, ticks: { autoSkip: false, callback: powerOfTen } },
        },
        plugins: { legend: { labels: { usePointStyle: true, boxHeight: 6 } }, tooltip: { callbacks: { label } } },
      },
    };
  }

  /** @param {TunedRange} range @returns {Configuration} */
  function parameter({ start, whole, path: steps }) {
    const beliefs = start === null ? steps : [{ games: 0, value: start, low: start, high: start }, ...steps];
    /** @param {"value" | "low" | "high"} key */
    const series = (key) => beliefs.map((belief) => ({ x: belief.games, y: belief[key] }));
    const datasets = [
      { data: series("value"), borderColor: cssVariable("accent"), borderWidth: 2, stepped: whole, clip: 2 },
      { data: series("low"), borderWidth: 0 },
      { data: series("high"), borderWidth: 0, fill: "-1", backgroundColor: cssVariable("line") },
    ];
    const precision = whole ? 0 : undefined;
    const scales = {
      x: { type: "linear", min: 0, max: steps[steps.length - 1].games, title: titled("Games"), ticks: { maxTicksLimit: 5 } },
      y: { ticks: { maxTicksLimit: 5, precision } },
    };
    const plugins = { legend: { display: false }, tooltip: { enabled: false } };
    return { type: "line", data: { datasets }, options: { scales, plugins, elements: { point: { radius: 0, hoverRadius: 0 } } } };
  }

  const LEADER_COLOURS = ["accent", "rival", "good", "bad", "warn", "text"];
  const DAY_S = 86_400;

  /** A step for each entry. It lasts until the next, or leaves a gap if it was retired earlier.
   * @param {LadderEntry[]} entries @param {number} end */
  function ratingSteps(entries, end) {
    return entries.flatMap(([version, y, from, until], i) => {
      const next = entries[i + 1]?.[2] ?? Infinity;
      const to = Math.min(until ?? end, next);
      const step = [{ x: from, y, version, starts: true }, { x: to, y, version }];
      return to < next ? [...step, { x: to, y: NaN, version }] : step;
    });
  }

  /** @param {number} seconds @param {number} span the seconds that the axis covers */
  function timeLabel(seconds, span) {
    const days = span > DAY_S ? { month: "short", day: "numeric" } : {};
    const hours = span < 5 * DAY_S ? { hour: "2-digit", minute: "2-digit", second: span < 300 ? "2-digit" : undefined } : {};
    const format = /** @type {Intl.DateTimeFormatOptions} */ ({ ...days, ...hours, hourCycle: "h23" });
    return new Date(1000 * seconds).toLocaleString("en", format);
  }

  /** A phone's legend has room for no more. @param {string} name */
  const shortened = (name) => name.replace(/^(.{24}).{2,}$/u, "$1…");

  /** A player may have the name of a house bot. Both then go by their bots' names, as in the standings.
   * @param {RatingLine[]} lines @returns {RatingLine[]} */
  function withDistinctNames(lines) {
    const uses = new Map();
    for (const { name } of lines) uses.set(name, (uses.get(name) ?? 0) + 1);
    return lines.map((line) => (uses.get(line.name) > 1 ? { ...line, name: line.bot } : line));
  }

  /** Lists the lines to choose from, and returns the chosen bot or "".
   * @param {RatingLine[]} lines */
  function offerLines(lines) {
    const select = /** @type {HTMLSelectElement} */ (document.querySelector("#followed"));
    const chosen = select.value, [first, ...offered] = select.options;
    const options = lines.map(({ name, bot }) => new Option(name, bot)).sort((a, b) => a.text.localeCompare(b.text));
    // Replacing them would close the list under the viewer's pointer.
    if (options.length !== offered.length || options.some((option, i) => !option.isEqualNode(offered[i]))) {
      select.replaceChildren(first, ...options);
      select.value = lines.some(({ bot }) => bot === chosen) ? chosen : "";
    }
    return select.value;
  }

  /** The leaders, or the one player whom the viewer follows, are in colour and all others grey.
   * @param {RatingLine[]} history @param {HTMLElement} canvas @returns {Configuration} */
  function ratings(history, canvas) {
    const lines = withDistinctNames(history);
    const followed = offerLines(lines);
    const coloured = followed ? [followed] : [...new Set(JSON.parse(canvas.dataset.leaders ?? "[]"))];
    const starts = lines.flatMap((line) => line.entries.map((entry) => entry[2]));
    const [min, lastEntry] = [Math.min(...starts), Math.max(...starts)];
    // The newest step stays visible, however soon after it the ladder came to rest.
    const max = Math.max(Date.parse(canvas.dataset.until ?? "") / 1000, lastEntry + Math.max(5, (lastEntry - min) / 20));
    const datasets = lines.map(({ name, bot, entries }) => {
      const place = coloured.indexOf(bot), token = LEADER_COLOURS[place];
      const colour = token ? cssVariable(token) : `color-mix(in srgb, ${cssVariable("muted")} 30%, transparent)`;
      /** @param {{raw?: {starts?: boolean}}} point */
      const pointRadius = ({ raw }) => (token && raw?.starts ? 3 : 0);
      return {
        label: shortened(name), data: ratingSteps(entries, max), order: token ? place : lines.length + LEADER_COLOURS.length, pointRadius,
        borderColor: colour, backgroundColor: colour, borderWidth: token ? 2 : 1, clip: 4,
      };
    });
    /** @param {{dataset: {label: string}, raw: {y: number, version: number}}} point */
    const label = ({ dataset, raw }) => `${dataset.label}, version ${raw.version}: ${Math.round(raw.y).toLocaleString("en")}`;
    /** @param {{datasetIndex: number}} item */
    const filter = ({ datasetIndex }) => datasets[datasetIndex].borderWidth > 1;
    /** @param {number} seconds */
    const callback = (seconds) => timeLabel(seconds, max - min);
    return {
      type: "line",
      data: { datasets },
      options: {
        interaction: { mode: "nearest", intersect: false },
        scales: { x: { type: "linear", min, max, ticks: { callback, count: 4, maxRotation: 0, align: "inner" } }, y: { grace: "5%", ticks: { maxTicksLimit: 7 } } },
        plugins: { legend: { labels: { filter, boxWidth: 14, boxHeight: 2 } }, tooltip: { callbacks: { title: () => "", label } } },
      },
    };
  }

  /** @type {Record<string, (values: any, canvas: HTMLElement) => Configuration>} */
  const kinds = { path, seeds, thinking, parameter, ratings };
  /** @type {{destroy(): void}[]} */
  let charts = [];
  /** @type {Map<string, string>} the latest JSON from each source */
  const fetched = new Map();

  const chartCanvases = () => [...document.querySelectorAll("canvas")].filter((canvas) => canvas.dataset.chart);

  function drawAll() {
    Object.assign(Chart.defaults, { color: cssVariable("muted"), borderColor: cssVariable("line") });
    Chart.defaults.font.family = cssVariable("font");
    Chart.defaults.font.size = 0.8 * parseFloat(getComputedStyle(document.documentElement).fontSize);
    for (const chart of charts) chart.destroy();
    charts = chartCanvases().flatMap((canvas) => {
      const { chart = "", source = "", values = fetched.get(source) ?? "[]" } = canvas.dataset;
      if (source && values === "[]") return [];
      const configuration = kinds[chart](JSON.parse(values), canvas);
      Object.assign(configuration.options, { animation: false, maintainAspectRatio: false });
      return new Chart(canvas, configuration);
    });
  }

  /** If it fails, the chart keeps its values, and the page itself says that the server is away.
   * @param {string} source */
  async function fetchValues(source) {
    const values = await fetch(source).then((answer) => (answer.ok ? answer.text() : ""), () => "");
    if (!values || values === fetched.get(source)) return;
    fetched.set(source, values);
    drawAll();
  }

  function update() {
    drawAll();
    for (const { dataset } of chartCanvases()) if (dataset.source) void fetchValues(dataset.source);
  }

  update();
  document.addEventListener("themechange", drawAll);
  document.addEventListener("pageupdate", update);
  document.addEventListener("change", ({ target }) => target instanceof Element && target.id === "followed" && drawAll());
})();
