// Images for the test maps.

import { crc32, deflateSync } from "node:zlib";

/** A PNG file. @param {number[]} size @param {(x: number, y: number) => number} colorAt As 0xrrggbb.
 * @param {boolean} isPainting Whether to use the filter that encoders pick for one, which is slower to undo. */
export function png([width, height], colorAt, isPainting = false) {
  const rows = Buffer.alloc((1 + 3 * width) * height);
  let [above, row] = [0, 1].map(() => new Uint8Array(3 * width + 3));
  for (let y = 0, at = 0; y < height; y++, [above, row] = [row, above]) {
    rows[at++] = isPainting ? 4 : 1;
    for (let x = 0, byte = 3; x < width; x++) {
      const color = colorAt(x, y);
      for (let shift = 16; shift >= 0; shift -= 8, byte++) {
        row[byte] = color >> shift;
        rows[at++] = row[byte] - (isPainting ? paeth(row[byte - 3], above[byte], above[byte - 3]) : row[byte - 3]);
      }
    }
  }
  /** @param {number} number */
  const word = (number) => Buffer.from(Uint32Array.of(number).buffer).reverse();
  /** @param {string} kind @param {Buffer} data */
  const chunk = (kind, data) => [word(data.length), Buffer.from(kind), data, word(crc32(data, crc32(kind)))];
  const header = Buffer.concat([word(width), word(height), Buffer.from([8, 2, 0, 0, 0])]);
  const chunks = [chunk("IHDR", header), chunk("IDAT", deflateSync(rows)), chunk("IEND", Buffer.alloc(0))];
  return Buffer.concat([Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), ...chunks.flat()]);
}

/** @param {number} left @param {number} above @param {number} corner */
function paeth(left, above, corner) {
  const [toLeft, toAbove, toCorner] = [Math.abs(above - corner), Math.abs(left - corner), Math.abs(left + above - 2 * corner)];
  return toLeft <= toAbove && toLeft <= toCorner ? left : toAbove <= toCorner ? above : corner;
}
