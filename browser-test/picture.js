// Takes the editor's picture for the manual: node picture.js PATH_OF_MAPWRIGHT

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { launch } from "./browser.js";
import { Hands, serve } from "./editing.js";
import { AT, SAMPLES, coilbox } from "./maps.js";

assert(process.argv[2], "usage: node picture.js PATH_OF_MAPWRIGHT");
const folder = coilbox(mkdtempSync(join(tmpdir(), "mapwright")), (map) => (map.provinces[5].anchor = [1500, 1700]));
const [{ address, stop }, browser] = await Promise.all([serve(resolve(process.env.INIT_CWD ?? ".", process.argv[2]), folder), launch()]);
await Hands.on(browser, address, folder, async (hands) => {
  await hands.page.setViewportSize({ width: 1440, height: 760 });
  await hands.page.waitForFunction(() => document.getElementById("detail")?.clientHeight === document.getElementById("stage")?.clientHeight);
  await hands.click(AT.pinewatch);
  await hands.tool("Owner", "Ember Court");
  await hands.click(AT.pinewatch);
  await hands.page.mouse.move(0, 0);
  await hands.page.screenshot({ path: join(SAMPLES, "../pictures/editor.png") });
}).finally(() => Promise.all([stop(), browser.close()]));
rmSync(folder, { recursive: true });
