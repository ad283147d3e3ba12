// Images for the test maps.

import { crc32, deflateSync } from "node:zlib";

/** A PNG file. @param {number[]} size @param {(x: number, y: number) => number} colorAt As 0xrrggbb. */
export function png([width, height], colorAt) {
  const rows = Buffer.alloc((1 + 3 * width) * height);
  for (let y = 0, at = 0; y < height; y++) {
    // Each byte is stored as its step from the pixel on the left.
    rows[at++] = 1;
    for (let x = 0, left = 0; x < width; x++) {
      const color = colorAt(x, y);
      for (let shift = 16; shift >= 0; shift -= 8) rows[at++] = (color >> shift) - (left >> shift);
      left = color;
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
