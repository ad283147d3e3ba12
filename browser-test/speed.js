// Measures the editor on a map of 5,000 provinces at 8192 by 3616 pixels: node speed.js PATH_OF_MAPWRIGHT [MAP...]
// A map that is named is copied first.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launch, settled } from "./browser.js";
import { Hands, serve } from "./editing.js";
import { hugeMap } from "./maps.js";

const RUNS = 15;
assert(process.argv[2], "usage: node speed.js PATH_OF_MAPWRIGHT [MAP...]");
const [program, ...named] = process.argv.slice(2).map((path) => resolve(process.env.INIT_CWD ?? ".", path));
const [scratch, browser] = [mkdtempSync(join(tmpdir(), "mapwright-speed")), await launch()];

/** @param {number[]} times @param {number} share */
const at = (times, share = 0.5) => [...times].sort((a, b) => a - b)[Math.floor(share * times.length)];

/** From the release of the button to the verdict in the page, to the frame after that, and to the new drawing.
 * @param {Hands} hands @param {number} x */
async function timeClick({ page }, x) {
  await page.mouse.move(x, 560);
  await page.mouse.down();
  await sleep(100);
  const timing = await page.evaluateHandle(() => {
    /** @param {string} id @param {MutationObserverInit} what */
    const changed = (id, what) => new Promise((seen) => new MutationObserver(seen).observe(/** @type {Node} */ (document.getElementById(id)), what));
    let start = 0;
    addEventListener("pointerup", () => (start = performance.now()), { capture: true, once: true });
    const since = () => performance.now() - start;
    const verdict = changed("verdict", { childList: true });
    const times = [verdict.then(since), verdict.then(() => new Promise(requestAnimationFrame)).then(since), changed("facts", { childList: true }).then(since)];
    return { times: Promise.all(times) };
  });
  await page.mouse.up();
  return timing.evaluate(({ times }) => times);
}

/** Milliseconds between frames, while the map is dragged round in a circle. @param {Hands} hands */
async function timePanning({ page }) {
  await page.mouse.move(700, 500);
  await page.mouse.down({ button: "middle" });
  const frames = await page.$eval("#stage", async (stage) => {
    /** @type {number[]} */
    const times = [];
    for (let frame = 0; frame <= 300; frame++) {
      const place = { clientX: 700 + 150 * Math.sin(frame / 20), clientY: 650 - 150 * Math.cos(frame / 20) };
      stage.dispatchEvent(new PointerEvent("pointermove", { ...place, pointerId: 1 }));
      times.push(await new Promise(requestAnimationFrame));
    }
    if (stage.ariaBusy !== "true") throw new Error("the map has not moved");
    return times.slice(1).map((time, index) => time - times[index]);
  });
  await page.mouse.up({ button: "middle" });
  await settled(page);
  return `${((1000 * frames.length) / frames.reduce((sum, time) => sum + time)).toFixed(1)} frames a second, the longest ${Math.max(...frames).toFixed(0)} ms`;
}

/** @param {string} title @param {string} folder */
async function measure(title, folder) {
  const checks = Array.from({ length: RUNS }, () => {
    const start = performance.now();
    assert.equal(spawnSync(program, ["check", folder], { stdio: "ignore" }).status, 0);
    return performance.now() - start;
  });
  const { address, stop } = await serve(program, folder);
  await Hands.on(browser, address, folder, async (hands) => {
    await hands.tool("Owner", "Neutral");
    /** @type {number[][]} */
    const clicks = [];
    for (let run = 0; run < RUNS; run++) {
      const before = hands.text();
      await hands.page.keyboard.press(String(1 + (run % 2)));
      await sleep(1500);
      clicks.push(await timeClick(hands, 700));
      await hands.idle();
      assert(hands.text() !== before || run === 0, "the click changed nothing");
    }
    const [verdict, frame, drawn] = [0, 1, 2].map((which) => at(clicks.map((times) => times[which])));
    console.log(`${title}\n  whole check ${at(checks).toFixed(0)} ms`);
    console.log(`  verdict ${verdict.toFixed(0)} ms (${(verdict / at(checks)).toFixed(2)} of that), its frame ${frame.toFixed(0)} ms, map drawn again ${drawn.toFixed(0)} ms`);
    await hands.tool("Select");
    await sleep(1500);
    console.log(`  panning the whole map: ${await timePanning(hands)}`);
    for (let step = 0; step < 5; step++) await hands.press("+");
    await hands.page.mouse.click(700, 500);
    console.log(`  zoomed in, with a selection: ${await timePanning(hands)}`);
  }).finally(stop);
}

try {
  for (const [index, path] of named.entries()) {
    cpSync(path, join(scratch, String(index)), { recursive: true });
    await measure(path, join(scratch, String(index)));
  }
  for (const kind of named.length > 0 ? [] : ["painted", "flat"]) await measure(`A ${kind} picture`, hugeMap(join(scratch, kind), kind === "painted"));
} finally {
  await browser.close();
  rmSync(scratch, { recursive: true });
}
