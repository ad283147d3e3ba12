// Finding anything on the map by its name or id.

/** @typedef {{name: string, detail: string, words: string[], box(): Box | undefined, hit: Hit}} Thing */

class Search {
  static MOST_RESULTS = 50;

  /** @type {HTMLInputElement} */
  field = element("search");
  list = element("results");
  /** @type {Item[]} */
  items = [];
  /** @type {Thing[] | undefined} Made on the first search. */
  things;
  /** @type {Thing[]} */
  results = [];
  active = 0;
  /** @type {((hit: Hit) => void) | undefined} */
  onfound;

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.field.oninput = this.field.onfocus = () => this.offer(0);
    this.field.onblur = () => this.fold(true);
    // The field keeps the focus until the click has come.
    this.list.onmousedown = () => false;
    this.field.onkeydown = (event) => {
      if (event.key === "Enter" && this.results[this.active]) this.go(this.results[this.active]);
      else if (event.key === "Escape") stage.element.focus();
      else if (event.key === "ArrowDown" || event.key === "ArrowUp") this.offer(this.active + (event.key === "ArrowUp" ? -1 : 1));
      else return;
      event.preventDefault();
    };
  }

  /** @param {Item[]} items */
  setItems(items) {
    [this.items, this.things] = [items, undefined];
    if (!this.list.hidden) this.offer(this.active);
  }

  /** Without case or accents. @param {string} text */
  static plain(text) {
    return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
  }

  /** Whole matches first, then those at the start of a name. @param {string} query */
  find(query) {
    /** @param {Thing} thing */
    const rank = ({ words }) =>
      Math.min(...words.map((word) => (word === query ? 0 : word.startsWith(query) ? 1 : word.includes(query) ? 2 : 3)));
    const ranked = (this.things ??= thingsOf(this.items)).map((thing) => ({ thing, rank: rank(thing) }));
    return ranked.filter(({ rank }) => rank < 3).sort((a, b) => a.rank - b.rank).map(({ thing }) => thing);
  }

  /** @param {number} active */
  offer(active) {
    const query = Search.plain(this.field.value);
    const found = query ? this.find(query) : [];
    this.results = found.slice(0, Search.MOST_RESULTS);
    this.active = Math.max(Math.min(active, this.results.length - 1), 0);
    const options = this.results.map((thing, index) => {
      const state = { id: `result-${index}`, role: "option", ariaSelected: String(index === this.active) };
      return make("li", { ...state, onclick: () => this.go(thing) }, thing.name, make("small", {}, thing.detail));
    });
    const rest = found.length === 0 ? "Nothing has that name" : found.length > options.length && `and ${found.length - options.length} more`;
    this.list.replaceChildren(...options, rest ? make("li", { role: "none" }, make("small", {}, rest)) : "");
    this.fold(!query);
    this.field.setAttribute("aria-activedescendant", options[this.active]?.id ?? "");
    options[this.active]?.scrollIntoView({ block: "nearest" });
  }

  /** @param {boolean} isFolded */
  fold(isFolded) {
    [this.list.hidden, this.field.ariaExpanded] = [isFolded, String(!isFolded)];
  }

  /** @param {Thing} thing */
  go({ box, hit }) {
    const around = box();
    this.stage.element.focus();
    if (around) this.stage.showBox(around);
    const [left, top, right, bottom] = around ?? [...this.stage.view.centre, ...this.stage.view.centre];
    const tip = around ? hit.tip : [...hit.tip, "It cannot be seen from above."];
    // An area's tip stands beside it.
    this.stage.aim = { ...hit, tip, at: hit.rings ? [right, bottom] : [(left + right) / 2, (top + bottom) / 2] };
    this.stage.pointer = undefined;
    this.stage.tell();
    this.onfound?.(hit);
  }
}

/** A province is listed once, whatever markers it has. @param {Item[]} items */
function thingsOf(items) {
  /** @type {Map<unknown, Thing>} */
  const things = new Map();
  /** @param {Hit} hit @param {Thing["box"]} box */
  const add = (hit, box) => {
    const [{ subject, tip }, id] = [hit, hit.subject?.id];
    const key = subject ? `${subject.kind} ${id}` : tip;
    // The rest of a location's tip names its neighbours.
    const [words, detail] = subject?.kind === "location" ? [[tip[0], String(id)], String(id)] : [tip.slice(0, 2), tip[1] ?? ""];
    if (tip.length > 0 && !things.has(key)) things.set(key, { name: tip[0], detail, words: words.map(Search.plain), box, hit });
  };
  for (const item of items) {
    if (item.kind === "areas") for (const area of item.areas) add(area, () => boxOf(area.rings.flat()));
    if (item.kind === "markers") for (const marker of item.markers) add(marker, () => [...marker.at, ...marker.at]);
    if (item.kind === "raster") item.tips.forEach((tip, index) => add({ tip }, () => rasterBox(item, index + 1)));
  }
  return [...things.values()];
}

/** Around the pixels that have the tip with that number. @param {Raster} raster @param {number} number @returns {Box | undefined} */
function rasterBox({ corners: [[left, top], [right, bottom]], image, rows }, number) {
  /** @param {number} column @param {number} row @returns {Point} */
  const point = (column, row) => [left + (column * (right - left)) / image.width, top + (row * (bottom - top)) / image.height];
  const corners = rows.flatMap((runs, row) =>
    runs.flatMap(([end, tip], index) => (tip === number ? [point(runs[index - 1]?.[0] ?? 0, row), point(end, row + 1)] : [])),
  );
  return corners.length > 0 ? boxOf(corners) : undefined;
}
