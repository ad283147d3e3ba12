// The large parts of a drawing, which are kept from one version of a map to the next.

class Parts {
  /** @type {Map<string, any>} */
  held = new Map();

  /** The keys of the parts that need not be sent again. */
  keys() {
    return [...this.held.keys()];
  }

  /** Puts each part in the place of its key, and forgets those that are no longer used.
   * @param {Data} data @returns {Promise<Drawing>} */
  async resolve({ parts, drawing }) {
    const [before, held] = [this.held, new Map()];
    /** @param {string} key */
    const part = (key) => held.set(key, before.get(key) ?? parts[key]).get(key);
    for (const layer of drawing.layers) layer.items = layer.items.map(part);
    drawing.closeups = drawing.closeups.map(part);
    const loading = [];
    for (const item of /** @type {Drawing} */ (drawing).layers.flatMap((layer) => layer.items)) {
      if (item.kind === "areas") {
        const shapes = part(item.shapes);
        item.areas.forEach((area, index) => (area.rings = shapes[index]));
      } else if (item.kind === "raster" && !item.image) {
        loading.push(loadImage(item.url).then((image) => Object.assign(item, { image, url: "" })));
      }
    }
    await Promise.all(loading);
    this.held = held;
    return drawing;
  }
}

/** @param {string} src @returns {Promise<HTMLImageElement>} */
function loadImage(src) {
  const image = new Image();
  return new Promise((resolve, onerror) => Object.assign(image, { onload: () => resolve(image), onerror, src }));
}
