// What lies under the pointer.

/** The topmost thing at a pixel that has something to tell, after any finding there.
 * @param {Scene} scene @param {View} view @param {Point} pixel @returns {Hit | undefined} */
function hitAt(scene, view, pixel) {
  const point = view.point(pixel);
  /** @param {Point} at */
  const distance = (at) => Math.hypot(at[0] - point[0], at[1] - point[1]) * view.zoom;
  const told = [...(scene.closeup?.tip(point, view) ?? []), ...noteTip(scene.notes, point, (RING_RADIUS + 2) / view.zoom)];
  /** @param {Area | Marker | undefined} thing @returns {Hit | undefined} */
  const hit = (thing) => thing && { ...thing, tip: [...told, ...thing.tip] };
  /** @type {string[]} */
  const stacked = [];
  for (const item of [...scene.items].reverse()) {
    if (item.kind === "markers") {
      const near = item.markers.filter(({ at, tip }) => tip.length > 0 && distance(at) <= item.symbol.radius + 3);
      if (near.length > 0) return hit(near.sort((a, b) => distance(a.at) - distance(b.at))[0]);
    } else if (item.kind === "areas") {
      const area = areaAt(item.areas, point);
      if (area) return hit(area);
    } else if (item.kind === "raster") {
      // These are seen through, so each has its say.
      const tip = rasterTip(item, point);
      if (tip) stacked.push(...tip, "");
    }
  }
  const tip = [...told, ...stacked].slice(0, -1);
  return hit(areaAt(scene.areas, point)) ?? (tip.length > 0 ? { tip } : undefined);
}

/** @param {Area[]} areas @param {Point} point */
function areaAt(areas, point) {
  return areas.find(({ rings }) => isInside(rings, point));
}

/** What is at the nearest ring within reach. @param {Note[]} notes @param {Point} point @param {number} reach */
function noteTip(notes, [x, y], reach) {
  /** @type {string[]} */
  let tip = [];
  for (const [index, { heading, message, stops }] of notes.entries()) {
    for (const { at, label } of stops) {
      const distance = at ? Math.hypot(at[0] - x, at[1] - y) : Infinity;
      if (distance < reach) [reach, tip] = [distance, [`${index + 1}. ${heading}`, label ?? message, ""]];
    }
  }
  return tip;
}

/** By the even-odd rule. @param {Point[][]} rings @param {Point} point */
function isInside(rings, point) {
  const [x, y] = point;
  let inside = false;
  for (const ring of rings) {
    if (!holds(boxOf(ring), point)) continue;
    ring.forEach(([x1, y1], index) => {
      const [x2, y2] = ring[(index + 1) % ring.length];
      if (y1 > y !== y2 > y && x < x1 + ((x2 - x1) * (y - y1)) / (y2 - y1)) inside = !inside;
    });
  }
  return inside;
}

/** @param {Raster} raster @param {Point} point @returns {string[] | undefined} */
function rasterTip({ corners: [[left, top], [right, bottom]], image, rows, tips, heights }, [x, y]) {
  const column = Math.floor(((x - left) / (right - left)) * image.width);
  const row = Math.floor(((y - top) / (bottom - top)) * image.height);
  const run = rows[row]?.find(([end]) => column < end);
  const tip = run && column >= 0 ? tips[run[1] - 1] : undefined;
  return tip && heights ? [...tip, `Z ${fixed(heightAt(heights.rows[row], column), heights.decimals)} m`] : tip;
}

/** @param {Point[]} steps Columns and hundredths, from one bend of the row to the next. @param {number} column */
function heightAt(steps, column) {
  let [at, height] = [0, 0];
  for (const [across, up] of steps) {
    [at, height] = [at + across, height + up];
    if (at >= column) return (height - (at > column ? (up * (at - column)) / across : 0)) / 100;
  }
  return height / 100;
}

/** Never minus zero. @param {number} number @param {number} decimals */
function fixed(number, decimals) {
  return Number(number.toFixed(decimals)).toFixed(decimals);
}

/** @param {Frame} frame @param {Point} point @returns {Point} */
function toWorld({ origin, scale }, [x, y]) {
  return [origin[0] + x / scale[0], origin[1] + y / scale[1]];
}

/** @param {Frame} frame @param {Point} world @returns {Point} */
function fromWorld({ origin, scale }, [x, y]) {
  return [(x - origin[0]) * scale[0], (y - origin[1]) * scale[1]];
}

/** As many decimals of a position as the zoom makes true. @param {Frame} frame @param {View} view */
function decimalsAt(frame, view) {
  return Math.min(Math.max(Math.ceil(Math.log10(view.zoom * frame.scale[0])), 0), 6);
}

/** A position in the map's own coordinates, and in those of its image.
 * @param {Frame} frame @param {View} view @param {Point} pixel */
function describePosition(frame, view, pixel) {
  const [point, { axes, pixels, size }] = [view.point(pixel), frame];
  const [x, y] = toWorld(frame, point);
  const parts = [x, axes.negated ? -y : y].map((part, axis) => `${axes.names[axis]} ${fixed(part, decimalsAt(frame, view))}`);
  const inImage = holds([0, 0, ...size], point) && pixels?.map((side, axis) => Math.floor((point[axis] * side) / size[axis]));
  return `${parts.join(", ")} ${axes.unit}${inImage ? ` · pixel ${inImage.join(", ")}` : ""}`;
}
