// Headless Chromium, and a few things to do with the viewer in it.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

let pages = 0;

export function launch() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  assert(executablePath, "there is no chromium on PATH: install it, or set CHROMIUM to its path");
  const quiet = ["background-networking", "component-update", "gpu", "quic", "sync"].map((what) => `--disable-${what}`);
  // Chromium does not start as root with its sandbox on.
  return chromium.launch({ executablePath, args: [...quiet, "--no-first-run"], chromiumSandbox: process.getuid?.() !== 0 });
}

/** Opens a page, and fails if it reports an error or asks for anything outside its own address.
 * @param {import("playwright-core").Browser} browser @param {string} address @param {(page: Page) => Promise<void>} use
 * @param {string} [ready] What shows that the page has started, if it starts without a map. */
export async function open(browser, address, use, ready) {
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
  /** @type {string[]} */
  const faults = [];
  page.setDefaultTimeout(20_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("dialog", (dialog) => faults.push(dialog.message()));
  page.on("request", (request) => [address, "data:", "blob:"].some((own) => request.url().startsWith(own)) || faults.push(request.url()));
  try {
    await page.goto(address);
    await (ready ? page.waitForSelector(ready) : settled(page));
    await use(page);
    assert.deepEqual(faults, []);
  } finally {
    if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${process.pid}-${++pages}.png`) });
    await page.close();
  }
}

/** @param {Page} page */
export function settled(page) {
  return page.waitForSelector('#stage[aria-busy="false"]', { state: "attached" });
}

/** The map's coordinates and the tip at a pixel, which is by default the middle of the map's area.
 * @param {Page} page */
export async function point(page, x = 885, y = 450) {
  await settled(page);
  await page.mouse.move(x + 1, y);
  await page.mouse.move(x, y);
  const position = (await page.innerText("#position")).match(/-?[\d.]+/g)?.map(Number) ?? [];
  return { position, tip: (await page.isVisible("#tip")) ? await page.innerText("#tip") : "" };
}

/** What is painted. @param {Page} page */
export async function picture(page) {
  await settled(page);
  return page.$eval("#detail", (canvas) => /** @type {HTMLCanvasElement} */ (canvas).toDataURL());
}

/** Milliseconds between frames while zooming in and out, sorted, and for one full repaint. @param {Page} page */
export function frameTimes(page) {
  return page.$eval("#stage", async (stage) => {
    const frames = [];
    let last = await new Promise(requestAnimationFrame);
    for (let frame = 0; frame < 120; frame++) {
      stage.dispatchEvent(new WheelEvent("wheel", { deltaY: frame < 60 ? -15 : 15, clientX: 700 + frame, clientY: 400 }));
      const now = await new Promise(requestAnimationFrame);
      frames.push(now - last);
      last = now;
    }
    const start = performance.now();
    document.getElementById("switches")?.dispatchEvent(new Event("change"));
    for (const canvas of stage.querySelectorAll("canvas")) canvas.getContext("2d")?.getImageData(0, 0, 1, 1);
    return { frames: frames.sort((a, b) => a - b), repaint: performance.now() - start };
  });
}
