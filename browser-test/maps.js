// The maps that the browser test previews, written into a scratch folder.

import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { png } from "./png.js";

export const SAMPLES = fileURLToPath(new URL("../docs/samples", import.meta.url));

/** The anchors of the Coilbox sample's provinces. */
export const AT = {
  barleywick: [927, 1452], greyfell: [967, 447], thornvale: [1132, 912], saltings: [1392, 1252], windrest: [1462, 597],
  gullIsle: [1947, 1592], cinderGate: [2222, 687], pinewatch: [2442, 1202], emberhold: [2852, 602],
};

/** A copy of the Coilbox sample with its manifest changed. @param {string} folder @param {(map: any) => void} [change] */
export function coilbox(folder, change) {
  cpSync(join(SAMPLES, "coilbox"), folder, { recursive: true });
  if (change) edit(folder, change);
  return folder;
}

/** @param {string} folder @param {(map: any) => void} change */
export function edit(folder, change) {
  const map = JSON.parse(readFileSync(join(folder, "map.json"), "utf8"));
  change(map);
  writeFileSync(join(folder, "map.json"), JSON.stringify(map, null, 1));
}

/** A Coilbox map of 100 by 50 provinces with wavy borders. @param {string} folder */
export function manyProvinces(folder) {
  const [columns, rows, cell] = [100, 50, 24];
  /** @param {number} along @param {number} across @param {number} count */
  const band = (along, across, count) =>
    Math.min(Math.max(Math.floor((along + 4 * Math.sin(across / 3)) / cell), 0), count - 1);
  const names = Array.from({ length: columns * rows }, (_, index) => `Land ${index}`);
  return painted(folder, [columns * cell, rows * cell], names, (x, y) => band(y, x, rows) * columns + band(x, y, columns));
}

/** Winding provinces from tiny to large. Each word of a name starts with its number. @param {string} folder */
export function unevenProvinces(folder) {
  const words = ["ia", "Commonwealth", "of", "Westmarch", "ia", "Fen"];
  const names = Array.from({ length: 45 }, (_, index) =>
    words.slice(index % 3, (index % 3) + 1 + (index % 4)).map((word) => index + word).join(" "),
  );
  const middles = names.map((_, index) => [Math.cos, Math.sin].map((part) => 300 + (14 + index ** 1.45) * part(index * 2.4)));
  return painted(folder, [600, 600], names, (x, y) => {
    const [left, top] = [x, y].map((part) => part - (part % 4));
    const distances = middles.map(([a, b]) => Math.hypot(left + 9 * Math.sin(top / 19) - a, top + 9 * Math.sin(left / 23) - b));
    return distances.indexOf(Math.min(...distances));
  });
}

/** 5,000 provinces with wavy borders at 8192 by 3616 pixels.
 * @param {string} folder @param {boolean} isGrainy Whether its picture is as hard to compress as a painting. */
export function hugeMap(folder, isGrainy) {
  const [size, columns, rows] = [[8192, 3616], 100, 50];
  const waves = Float32Array.from({ length: size[0] }, (_, at) => 9 * Math.sin(at / 17) + 3 * Math.sin(at / 5));
  const names = Array.from({ length: columns * rows }, (_, index) => `Land ${index}`);
  painted(folder, size, names, (x, y) => {
    const row = Math.min(Math.max(Math.floor(((y + waves[x]) * rows) / size[1]), 0), rows - 1);
    return row * columns + Math.min(Math.max(Math.floor(((x + waves[y]) * columns) / size[0] + (row % 2) / 2 - 0.25), 0), columns - 1);
  });
  let noise = 1;
  const grain = () => (isGrainy ? ((noise = Math.imul(noise, 1664525) + 1013904223) >>> 14) & 0x030303 : 0);
  writeFileSync(join(folder, "picture.png"), png(size, (x, y) => 0x506840 + grain() + 0x010101 * Math.round(18 + waves[x >> 3] + waves[y >> 3] / 2), isGrainy));
  edit(folder, (map) => {
    map.files.picture = "picture.png";
    map.warpath = { start: "land-0", goal: "land-2500" };
  });
  return folder;
}

/** A Coilbox map whose picture is its province image. `owner` may also give a colour of no province, negated.
 * @param {string} folder @param {number[]} size @param {string[]} names @param {(x: number, y: number) => number} owner */
export function painted(folder, [width, height], names, owner) {
  /** @param {number} index */
  const color = (index) => (index < 0 ? -index : (index + 1) * Math.floor(0xffffff / names.length));
  const half = Math.ceil(names.length / 2);
  coilbox(folder, (map) => {
    for (const key of ["locations", "crossings", "blockedBorders", "roads", "warpath", "models"]) delete map[key];
    map.size = { width, height };
    map.files = { picture: "land.png", provinces: "land.png" };
    map.provinces = names.map((name, index) => ({
      name,
      color: `#${color(index).toString(16).padStart(6, "0")}`,
      owner: map.factions[index < half ? 0 : 1].id,
      capital: index % half === 0,
    }));
  });
  writeFileSync(join(folder, "land.png"), png([width, height], (x, y) => color(owner(x, y))));
  return folder;
}

/** An Ironlark map of rolling hills in 250,632 triangles. @param {string} folder */
export function manyTriangles(folder) {
  const side = 355;
  const [positions, indices] = /** @type {number[][]} */ ([[], []]);
  for (let index = 0; index < side * side; index++) {
    const [x, z] = [index % side, Math.floor(index / side)];
    positions.push(x, 8 * Math.sin(x / 23) * Math.cos(z / 31), z);
    if (x + 1 < side && z + 1 < side) indices.push(index, index + side, index + 1, index + 1, index + side, index + side + 1);
  }
  return ironlark(folder, { hills: [positions, indices] }, "");
}

/** A roofed hall with a loose tile in its floor, a ramp, and a yard that cannot be reached. @param {string} folder */
export function hall(folder) {
  /** Two corners as Blender's X and Y, and its Z at each X. @param {number[]} sides @returns {number[][]} */
  const sheet = ([x1, y1, x2, y2, z1, z2 = z1]) => [[x1, z1, -y1, x2, z2, -y1, x2, z2, -y2, x1, z1, -y2], [0, 1, 2, 0, 2, 3]];
  const solid = {
    west: [0, 0, 8, 20, -2],
    north: [8, 12, 12, 20, -2],
    south: [8, 0, 12, 8, -2],
    ramp: [12, 0, 20, 20, -2, 0],
    yard: [24, 0, 30, 20, 1.25],
  };
  const objects = Object.entries(solid).flatMap(([name, sides]) => [[name, sheet(sides)], [`col_${name}`, sheet(sides)]]);
  const loose = { tile: sheet([8, 8, 12, 12, -2]), roof: sheet([0, 0, 12, 20, 4]) };
  return ironlark(folder, { ...Object.fromEntries(objects), ...loose }, "{ position = [2.0, -1.0, -2.0], yaw = 0.0 }");
}

/** @param {string} folder @param {Record<string, number[][]>} objects Positions and indices. @param {string} spawns */
function ironlark(folder, objects, spawns) {
  const meshes = Object.values(objects);
  const arrays = meshes.flatMap(([positions, indices]) => [
    new Float32Array(positions),
    new Uint32Array(indices),
    Float32Array.from(positions, (_, at) => Number(at % 3 === 1)),
  ]);
  const parts = arrays.map((part) => Buffer.from(part.buffer));
  /** @param {number[]} positions @param {(a: number, b: number) => number} pick */
  const corner = (positions, pick) =>
    [0, 1, 2].map((axis) => Math.fround(positions.filter((_, at) => at % 3 === axis).reduce((a, b) => pick(a, b))));
  const gltf = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [...meshes.keys()] }],
    nodes: Object.keys(objects).map((name, mesh) => ({ name, mesh })),
    meshes: meshes.map((_, at) => ({ primitives: [{ attributes: { POSITION: 3 * at, NORMAL: 3 * at + 2 }, indices: 3 * at + 1 }] })),
    buffers: parts.map((part, index) => ({ uri: `${index}.bin`, byteLength: part.length })),
    bufferViews: parts.map((part, buffer) => ({ buffer, byteLength: part.length })),
    accessors: meshes.flatMap(([positions, indices], at) => {
      const vectors = { componentType: 5126, count: positions.length / 3, type: "VEC3" };
      return [
        { bufferView: 3 * at, ...vectors, min: corner(positions, Math.min), max: corner(positions, Math.max) },
        { bufferView: 3 * at + 1, componentType: 5125, count: indices.length, type: "SCALAR" },
        { bufferView: 3 * at + 2, ...vectors },
      ];
    }),
  };
  mkdirSync(folder, { recursive: true });
  parts.forEach((part, index) => writeFileSync(join(folder, `${index}.bin`), part));
  writeFileSync(join(folder, "level.gltf"), JSON.stringify(gltf));
  writeFileSync(join(folder, "mod.toml"), '[mod]\nversion = "1.0.0"\n');
  writeFileSync(join(folder, "map.toml"), `[map]\ngltf = "level.gltf"\nspawn_points = [${spawns}]\n`);
  return folder;
}
