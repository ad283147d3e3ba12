// The list of locations, which can be sorted and filtered. Only the rows in view exist.

import { swatch } from "../elements.js";

/** @typedef {import("./map.js").Site} Site */

const ROW = 24;
const COLUMNS = ["Name", "Owner", "Diff.", "Warpath"];
const byText = new Intl.Collator(undefined, { numeric: true }).compare;

export class Table {
  filter = make("input", { type: "search", placeholder: "Filter by name or id", ariaLabel: "Filter the list" });
  body = make("div", { role: "rowgroup" });
  heads = COLUMNS.map((name, column) => make("div", { role: "columnheader" }, make("button", { onclick: () => this.sort(column) }, name)));
  scroller = make("div", { className: "table selects", role: "grid", ariaLabel: "Locations", ariaMultiSelectable: "true", tabIndex: 0 });
  summary = make("summary");
  /** The column, or -1 for the order of the manifest. */
  column = -1;
  way = 1;
  /** @type {{site: Site, cells: string[], color?: string}[]} */
  rows = [];
  /** @type {Site[] | undefined} Those from which the rows were made. */
  listed;
  /** The rows from which and to which Shift selects. */
  range = [0, 0];
  choice = 0;

  /** @param {import("./map.js").CoilboxMap} map */
  constructor(map) {
    this.map = map;
    const all = make("button", { title: "Select all that are listed", onclick: () => this.pick(0, this.rows.length - 1) }, "Select all");
    this.scroller.append(make("div", { className: "row head", role: "row" }, ...this.heads), this.body);
    this.element = make("details", { className: "split", open: true }, this.summary, make("div", { className: "filter" }, this.filter, all), this.scroller);
    this.scroller.onscroll = () => this.draw();
    new ResizeObserver(() => this.draw()).observe(this.scroller);
    this.filter.oninput = () => (this.list(), this.draw());
    // A row may be made anew between the press and the release.
    this.body.onmousedown = ({ target, shiftKey, ctrlKey, metaKey }) => {
      const index = Number(/** @type {Element} */ (target).closest(".row")?.ariaRowIndex) - 2;
      this.scroller.focus();
      if (!this.rows[index]) return;
      if (ctrlKey || metaKey) map.editor.toggle(this.rows[index].site.subject);
      else this.pick(shiftKey ? this.range[0] : index, index);
      return false;
    };
    this.scroller.onkeydown = ({ key, shiftKey }) => {
      const next = this.range[1] + ({ ArrowUp: -1, ArrowDown: 1 }[key] ?? NaN);
      if (this.rows[next]) this.pick(shiftKey ? this.range[0] : next, next);
      return Number.isNaN(next);
    };
  }

  /** By a column, then backwards, then as in the manifest. @param {number} column */
  sort(column) {
    [this.column, this.way] = column !== this.column ? [column, 1] : this.way > 0 ? [column, -1] : [-1, 1];
    this.heads.forEach((head, own) => (head.ariaSort = own !== this.column ? null : this.way > 0 ? "ascending" : "descending"));
    this.list();
    this.draw();
  }

  /** @param {number} from @param {number} to */
  pick(from, to) {
    const { editor } = this.map;
    const sites = this.rows.slice(Math.min(from, to), Math.max(from, to) + 1).map(({ site }) => site);
    editor.select(sites.map(({ subject }) => subject));
    this.range = [from, to];
    const [{ at } = { at: null }] = sites;
    if (sites.length !== 1 || !at) return;
    const points = this.map.rings(sites[0])?.flat() ?? [fromWorld(editor.stage.frame, at)];
    const [box, { view }] = [boxOf(points), editor.stage];
    const isPlain = holds([0, 0, ...view.size], editor.pixel(at)) && (points.length === 1 || (box[2] - box[0]) * view.zoom > 30);
    if (!isPlain) editor.stage.showBox(box);
  }

  list() {
    const { sites } = this.map;
    const [query, factions] = [Search.plain(this.filter.value), new Map(this.map.factions().map((faction) => [faction.id, faction]))];
    const kept = query ? sites.filter(({ id, values }) => [id, values.name].some((text) => Search.plain(text).includes(query))) : sites;
    this.rows = kept.map((site) => {
      const [{ name, owner, difficulty, warpath }, end] = [site.values, this.map.endOf(site.id)];
      const faction = factions.get(owner);
      return { site, color: faction?.color, cells: [name, faction?.name ?? "", String(difficulty ?? 1), end ?? warpath?.kind ?? ""] };
    });
    if (this.column >= 0) this.rows.sort((a, b) => this.way * byText(a.cells[this.column], b.cells[this.column]));
    this.summary.textContent = (query ? `${kept.length} of ` : "") + counted(sites.length, "location");
    this.listed = sites;
  }

  update() {
    const { editor, sites } = this.map;
    if (this.listed !== sites) this.list();
    this.draw();
    if (this.choice === editor.choice) return;
    this.choice = editor.choice;
    const index = editor.selection.length === 1 ? this.rows.findIndex(({ site }) => editor.isSelected(site.subject)) : -1;
    if (index < 0) return;
    const { scrollTop, clientHeight } = this.scroller;
    this.range = [index, index];
    this.scroller.scrollTop = Math.min(Math.max(scrollTop, (index + 2) * ROW - clientHeight), index * ROW);
  }

  draw() {
    const count = Math.ceil(this.scroller.clientHeight / ROW) + 1;
    const first = Math.max(Math.min(Math.floor(this.scroller.scrollTop / ROW), this.rows.length - count), 0);
    const rows = this.rows.slice(first, first + count).map(({ site, cells, color }, offset) => {
      const state = { ariaRowIndex: String(first + offset + 2), ariaSelected: String(this.map.editor.isSelected(site.subject)) };
      const made = cells.map((text, column) => make("div", { role: "gridcell" }, column === 0 && site.values.capital && "★ ", column === 1 && color && swatch(color), text));
      return make("div", { className: "row", role: "row", title: site.id, ...state }, ...made);
    });
    Object.assign(this.body.style, { height: `${this.rows.length * ROW}px`, paddingTop: `${first * ROW}px` });
    this.scroller.ariaRowCount = String(this.rows.length + 1);
    this.body.replaceChildren(...rows);
  }
}
