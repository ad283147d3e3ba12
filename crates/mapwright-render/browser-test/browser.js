// Headless Chromium, and a few things to do with a preview page in it.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

export function launch() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  assert(executablePath, "there is no chromium on PATH: install it, or set CHROMIUM to its path");
  const quiet = ["background-networking", "component-update", "gpu", "quic", "sync"].map((what) => `--disable-${what}`);
  // Chromium does not start as root with its sandbox on.
  return chromium.launch({ executablePath, args: [...quiet, "--no-first-run"], chromiumSandbox: process.getuid?.() !== 0 });
}

/** Opens a file, and fails if the page reports an error or asks for anything but itself.
 * @param {import("playwright-core").Browser} browser @param {string} file @param {(page: Page) => Promise<void>} use */
export async function visit(browser, file, use) {
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
  const address = pathToFileURL(file).href;
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => [address, "data:"].some((own) => request.url().startsWith(own)) || faults.push(request.url()));
  try {
    await page.goto(address);
    await settled(page);
    await use(page);
    if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${file.split(/[\\/]/).pop()}.png`) });
    assert.deepEqual(faults, []);
  } finally {
    await page.close();
  }
}

/** @param {Page} page */
export function settled(page) {
  return page.waitForSelector('#stage[aria-busy="false"], body:not(:has(#stage))');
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
    dispatchEvent(new Event("change"));
    for (const canvas of stage.querySelectorAll("canvas")) canvas.getContext("2d")?.getImageData(0, 0, 1, 1);
    return { frames: frames.sort((a, b) => a - b), repaint: performance.now() - start };
  });
}
