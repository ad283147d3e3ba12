// A Coilbox map as the server last gave it.

/**
 * @typedef {{id: string, at: Point | null, values: any, isProvince: boolean, subject: Subject}} Site A location.
 * @typedef {"roads" | "crossings" | "blockedBorders"} PairList
 * @typedef {{list: PairList, ends: string[]}} Pair
 */

/** @type {Record<PairList, {name: string, color: string, add: object, remove: object}>} */
export const PAIRS = {
  roads: { name: "Road", color: "#c4824a", add: { op: "link", kind: "road" }, remove: { op: "unlink" } },
  crossings: { name: "Crossing", color: "#ffffff", add: { op: "link", kind: "crossing" }, remove: { op: "unlink" } },
  blockedBorders: { name: "Blocked border", color: "#ff5d6c", add: { op: "block" }, remove: { op: "unblock" } },
};

export const ENDS = ["start", "goal"];

export class CoilboxMap {
  /** @type {any} */
  schema;
  /** @type {any} As it is written. */
  manifest = {};
  /** @type {Site[]} */
  sites = [];
  /** @type {Map<unknown, Site>} */
  byId = new Map();
  /** @type {Pair[]} */
  pairs = [];
  /** @type {string[]} */
  files = [];
  /** @type {WeakMap<Area[], Map<unknown, Point[][]>>} */
  outlines = new WeakMap();

  /** @param {import("../editor.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
  }

  /** @param {{schema: string, manifest: string, locations: [string, Point | null][], files: string[]}} values */
  read({ schema, manifest, locations, files }) {
    [this.schema, this.manifest, this.files] = [JSON.parse(schema), JSON.parse(manifest), files];
    const entries = [...this.manifest.provinces, ...(this.manifest.locations ?? [])];
    this.sites = locations.map(([id, at], index) => {
      return { id, at, values: entries[index], isProvince: index < this.manifest.provinces.length, subject: { kind: "location", id } };
    });
    this.byId = new Map(this.sites.map((site) => [site.id, site]));
    const lists = /** @type {PairList[]} */ (Object.keys(PAIRS));
    this.pairs = lists.flatMap((list) => (this.manifest[list] ?? []).map((/** @type {string[]} */ ends) => ({ list, ends })));
  }

  /** @returns {any[]} */
  factions() {
    return this.manifest.factions;
  }

  /** @returns {any[]} */
  models() {
    return this.manifest.models ?? [];
  }

  /** @param {Subject | null | undefined} subject */
  site(subject) {
    return subject?.kind === "location" ? this.byId.get(subject.id) : undefined;
  }

  /** @param {Subject | null | undefined} subject */
  model(subject) {
    return subject?.kind === "model" ? this.models()[Number(subject.id)] : undefined;
  }

  /** Whether it is a model or a city, which stands on one spot. @param {Subject} subject */
  isPoint(subject) {
    return Boolean(this.model(subject)) || this.site(subject)?.isProvince === false;
  }

  /** Which end of the Warpath a location is, if any. @param {string} id */
  endOf(id) {
    return ENDS.find((end) => this.manifest.warpath?.[end] === id);
  }

  /** A model does not hide the province that it stands in. @param {Point} pixel */
  siteAt(pixel) {
    return this.site(this.editor.hit(pixel)?.subject) ?? this.provinceAt(pixel);
  }

  /** @param {Point} pixel */
  provinceAt(pixel) {
    const { scene, view } = this.editor.stage;
    return this.site(areaAt(scene.areas, view.point(pixel))?.subject);
  }

  /** @param {Site} site */
  rings({ id }) {
    const { areas } = this.editor.stage.scene;
    if (!this.outlines.has(areas)) this.outlines.set(areas, new Map(areas.map(({ subject, rings }) => [subject.id, rings])));
    return this.outlines.get(areas)?.get(id);
  }

  /** Starts a path around a location, unless it is out of view.
   * @param {CanvasRenderingContext2D} pen @param {View} view @param {Site} site */
  outline(pen, view, site) {
    const [rings, screen] = [this.rings(site), view.box()];
    pen.beginPath();
    if (rings?.some((ring) => overlaps(boxOf(ring), screen))) trace(pen, rings, view, true);
    else if (!rings && site.at) pen.arc(...this.editor.pixel(site.at), 10, 0, 2 * Math.PI);
    else return false;
    return true;
  }

  /** @param {CanvasRenderingContext2D} pen @param {View} view @param {Iterable<Site>} sites @param {(site: Site) => string} colorOf */
  tint(pen, view, sites, colorOf) {
    for (const site of sites) {
      if (!this.outline(pen, view, site)) continue;
      pen.fillStyle = `${colorOf(site)}b0`;
      pen.fill("evenodd");
    }
  }

  /** The colours that are painted and belong to no province. */
  unlistedColors() {
    const items = this.editor.viewer.drawing?.layers.flatMap((layer) => layer.items) ?? [];
    const subjects = items.flatMap((item) => (item.kind === "areas" ? item.areas : [])).map(({ subject }) => subject);
    return subjects.filter(({ kind }) => kind === "paint").map(({ id }) => String(id));
  }
}

/** A subject as a change names it. @param {Subject} subject */
export function target({ kind, id }) {
  return { [kind]: id };
}

/** @param {unknown} target @param {string[]} keys @param {unknown} value */
export function write(target, keys, value) {
  return value === undefined ? { op: "clear", target, keys } : { op: "set", target, keys, value };
}
