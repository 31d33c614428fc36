// One game's frames and turns, loaded a page at a time.
// docs/reference/json-and-http.md describes the JSON.

/**
 * @typedef {Record<string, number>} Counts
 *
 * @typedef {object} SeatOutline
 * @property {[number, number][]} scores
 * @property {[number, number][]} [thinking_us]
 * @property {{turn: number, until: number, score: number, counts: Counts}[]} penalties
 * @property {{turn: number, score: number, status: string, cause: string} | null} fault
 *
 * @typedef {object} Outline
 * @property {string} game
 * @property {string} turn_word
 * @property {Record<string, string>} labels
 * @property {number} turns
 * @property {number} page_turns
 * @property {number[]} penalty_pages
 * @property {boolean} [refereed]
 * @property {boolean} [withheld] whether the inputs and the summaries are private
 * @property {SeatOutline[]} players
 *
 * @typedef {object} Play what one seat did in one turn
 * @property {"reply" | "late" | "absent"} move
 * @property {string} [reply]
 * @property {number} [reply_bytes]
 * @property {boolean} [private]
 * @property {number} thinking_us
 * @property {string} [log]
 * @property {boolean} [log_gap] whether some or all of what it printed was not kept
 * @property {Counts} [penalties]
 * @property {number} [ask] its place among the asks of a referee's game
 * @property {number} [input_bytes]
 * @property {string} [summary]
 * @property {number} [summary_bytes]
 *
 * @typedef {{frame: unknown, plays?: Play[]}[]} Page its last entry is the frame after its last turn
 * @typedef {(string | null)[]} Inputs what each seat was sent in one turn
 * @typedef {{turn: number, frame: unknown, next?: unknown, plays?: Play[]}} Turn
 * @typedef {(part: string) => Promise<any>} Reader
 */

const KEPT_PAGES = 8;

/**
 * @param {string} base
 * @param {string} query follows each part's address
 * @returns {Reader}
 */
function serverReader(base, query) {
  return async (part) => {
    const response = await fetch(`${base}/${part}${query}`);
    if (response.ok) return response.json();
    const answer = await response.json().catch(() => ({}));
    throw new Error(answer.error ?? `the server answered ${response.status}`);
  };
}

/**
 * An exported page cannot fetch, so it carries each part in an element, deflated and in base64.
 * @param {HTMLElement[]} elements
 * @returns {Reader}
 */
function inlineReader(elements) {
  return async (part) => {
    const text = elements.find((element) => element.dataset.part === part)?.textContent;
    if (!text) throw new Error("this part of the game was left out of the export");
    const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
    return new Response(
      new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")),
    ).json();
  };
}

export class Recording {
  /** @type {Map<number, Page>} oldest first */
  #pages = new Map();
  /** @type {{number: number, turns: Inputs[]} | undefined} the page that was requested last */
  #inputs;
  #read;

  /** @param {HTMLElement} element has the parts inside it, or their address in `data-source` */
  static async open(element) {
    const parts = /** @type {HTMLElement[]} */ ([...element.querySelectorAll("[data-part]")]);
    const read =
      parts.length > 0 ? inlineReader(parts) : serverReader(element.dataset.source ?? "", element.dataset.query ?? "");
    const [outline, firstPage] = await Promise.all([read("outline"), read("frames/0")]);
    return new Recording(read, outline, firstPage);
  }

  /**
   * @param {Reader} read
   * @param {Outline} outline
   * @param {Page} firstPage
   */
  constructor(read, outline, firstPage) {
    this.#read = read;
    this.#pages.set(0, firstPage);
    this.outline = outline;
    this.firstFrame = firstPage[0].frame;
  }

  /**
   * The last page also holds the final frame, which stands for any turn after the end.
   * @param {number} turn
   */
  #pageOf(turn) {
    const { turns, page_turns } = this.outline;
    return Math.floor(Math.max(0, Math.min(turn, turns - 1)) / page_turns);
  }

  /** @param {number} number */
  async #page(number) {
    /** @type {Page} */
    const page = this.#pages.get(number) ?? (await this.#read(`frames/${number}`));
    this.#pages.delete(number);
    this.#pages.set(number, page);
    for (const old of [...this.#pages.keys()].slice(0, -KEPT_PAGES)) this.#pages.delete(old);
    return page;
  }

  /** @param {number} turn */
  async load(turn) {
    await this.#page(this.#pageOf(turn));
  }

  /**
   * @param {number} wanted
   * @returns {Turn | undefined} nothing until that turn is loaded
   */
  at(wanted) {
    const turn = Math.min(wanted, this.outline.turns);
    const number = this.#pageOf(turn);
    const page = this.#pages.get(number);
    const index = turn - number * this.outline.page_turns;
    return page && { turn, ...page[index], next: page[index + 1]?.frame };
  }

  /** @param {number} turn */
  async loadInputs(turn) {
    if (this.inputsAt(turn)) return;
    const number = this.#pageOf(turn);
    this.#inputs = { number, turns: await this.#read(`inputs/${number}`) };
  }

  /**
   * @param {number} turn
   * @returns {Inputs | undefined} nothing until they are loaded
   */
  inputsAt(turn) {
    if (turn >= this.outline.turns) return [];
    if (this.#inputs?.number !== this.#pageOf(turn)) return undefined;
    return this.#inputs.turns[turn % this.outline.page_turns] ?? [];
  }

  get hasIncidents() {
    return this.outline.penalty_pages.length > 0 || this.outline.players.some((seat) => seat.fault);
  }

  /**
   * The turns with an incident (a penalty or a fault) on one side of `from`. The list may be
   * incomplete, but it includes the nearest.
   * @param {number} from
   * @param {1 | -1} direction
   */
  async incidents(from, direction) {
    const { penalty_pages, page_turns, players } = this.outline;
    const isAhead = (/** @type {number} */ turn) => (turn - from) * direction > 0;
    const faults = players.flatMap(({ fault }) => (fault ? [fault.turn] : [])).filter(isAhead);
    const numbers = penalty_pages.filter(
      (number) => (number - this.#pageOf(from)) * direction >= 0,
    );
    for (const number of direction > 0 ? numbers : numbers.reverse()) {
      const found = (await this.#page(number))
        .flatMap(({ plays }, i) =>
          plays?.some((play) => play.penalties) ? [number * page_turns + i] : [],
        )
        .filter(isAhead);
      if (found.length > 0) return [...found, ...faults];
    }
    return faults;
  }
}
