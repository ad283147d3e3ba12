// What lies under the pointer.

/** @typedef {{tip: string[], rings?: Point[][]}} Hit */

/** The topmost thing at a pixel that has something to tell, after any finding there.
 * @param {Scene} scene @param {View} view @param {Point} pixel @returns {Hit | undefined} */
function hitAt(scene, view, pixel) {
  const point = view.point(pixel);
  /** @param {Point} at @param {number} radius */
  const isNear = (at, radius) => Math.hypot(at[0] - point[0], at[1] - point[1]) * view.zoom <= radius;
  const told = noteTip(scene.notes, point, (RING_RADIUS + 2) / view.zoom);
  /** @type {string[]} */
  const stacked = [];
  for (const item of [...scene.items].reverse()) {
    if (item.kind === "markers") {
      const marker = item.markers.find(({ at, tip }) => tip.length > 0 && isNear(at, item.symbol.radius + 2));
      if (marker) return { tip: [...told, ...marker.tip] };
    } else if (item.kind === "areas") {
      const area = item.areas.find(({ rings }) => isInside(rings, point));
      if (area) return { tip: [...told, ...area.tip], rings: area.rings };
    } else if (item.kind === "raster") {
      // These are seen through, so each has its say.
      const tip = rasterTip(item, point);
      if (tip) stacked.push(...tip, "");
    }
  }
  const tip = [...told, ...stacked].slice(0, -1);
  return tip.length > 0 ? { tip } : undefined;
}

/** What is at the nearest ring within reach. @param {Note[]} notes @param {Point} point @param {number} reach */
function noteTip(notes, [x, y], reach) {
  /** @type {{index: number, spot: Point} | undefined} */
  let nearest;
  for (const [index, { spots }] of notes.entries()) {
    for (const spot of spots) {
      const distance = Math.hypot(spot[0] - x, spot[1] - y);
      if (distance < reach) [reach, nearest] = [distance, { index, spot }];
    }
  }
  if (!nearest) return [];
  const { index, spot } = nearest;
  const { code, message, spots, others } = notes[index];
  const other = spot === spots[0] ? undefined : others.find(({ at }) => at?.[0] === spot[0] && at[1] === spot[1]);
  return [`${index + 1}. ${code}`, other?.label ?? message, ""];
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

/** A position in the map's own coordinates, as exact as the zoom allows.
 * @param {Frame} frame @param {View} view @param {Point} pixel */
function describePosition(frame, view, pixel) {
  const decimals = Math.min(Math.max(Math.ceil(Math.log10(view.zoom * frame.scale[0])), 0), 6);
  const [x, y] = toWorld(frame, view.point(pixel));
  const parts = [x, frame.axes.negated ? -y : y].map((part, axis) => `${frame.axes.names[axis]} ${fixed(part, decimals)}`);
  return `${parts.join(", ")} ${frame.axes.unit}`;
}
