// A running `mapwright edit`, and a user's hands on its page.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { open, point, settled } from "./browser.js";

/** Starts the program, and gives the first line that it prints. @param {string} program @param {string} path */
export async function serve(program, path) {
  const server = spawn(program, ["edit", path, "--no-open"], { stdio: ["ignore", "pipe", "ignore"] });
  const [address] = await Promise.race([once(createInterface(server.stdout), "line"), once(server, "exit")]);
  assert.equal(typeof address, "string", `the editor ended with ${address}`);
  return { address: String(address), stop: () => (server.kill(), once(server, "exit")) };
}

export class Hands {
  /** @param {import("./browser.js").Page} page @param {string} folder */
  constructor(page, folder) {
    this.page = page;
    this.folder = folder;
  }

  /** @param {import("playwright-core").Browser} browser @param {string} address @param {string} folder
   * @param {(hands: Hands) => Promise<void>} use */
  static on(browser, address, folder, use) {
    return open(browser, address, (page) => use(new Hands(page, folder)));
  }

  text(file = "map.json") {
    return readFileSync(join(this.folder, file), "utf8");
  }

  json() {
    return JSON.parse(this.text());
  }

  /** @param {string} name */
  entry(name) {
    const { provinces, locations = [], factions } = this.json();
    return [...provinces, ...locations, ...factions].find((entry) => entry.name === name);
  }

  /** Until all that was done is saved and drawn. */
  async idle() {
    await this.page.waitForSelector("body[data-idle=true]");
    await settled(this.page);
  }

  /** The pixel of a position, as the page shows positions. @param {number[]} world */
  async pixel(world) {
    await this.idle();
    const box = await this.page.locator("#stage").boundingBox();
    assert(box);
    const corners = [[box.x + 8, box.y + box.height / 2], [box.x + box.width - 8, box.y + box.height - 8]];
    const [from, to] = [(await point(this.page, ...corners[0])).position, (await point(this.page, ...corners[1])).position];
    return /** @type {[number, number]} */ (
      [0, 1].map((axis) => corners[0][axis] + ((corners[1][axis] - corners[0][axis]) * (world[axis] - from[axis])) / (to[axis] - from[axis]))
    );
  }

  /** @param {number[]} world */
  async click(world) {
    await this.page.mouse.click(...(await this.pixel(world)));
    await this.idle();
  }

  /** @param {number[][]} way */
  async drag(...way) {
    const pixels = [];
    for (const world of way) pixels.push(await this.pixel(world));
    await this.dragPixels(...pixels);
  }

  /** @param {[number, number][]} pixels */
  async dragPixels(...pixels) {
    await this.page.mouse.move(...pixels[0]);
    await this.page.mouse.down();
    for (const pixel of pixels.slice(1)) await this.page.mouse.move(...pixel, { steps: 2 });
    await this.page.mouse.up();
    await this.idle();
  }

  /** Presses a button or a tab. @param {string} name @param {string} within */
  async press(name, within = "body") {
    const part = this.page.locator(within);
    await part.getByRole("button", { name, exact: true }).or(part.getByRole("tab", { name, exact: true })).click();
    await this.idle();
  }

  /** @param {string} name @param {string} [choice] */
  async tool(name, choice) {
    await this.press(name, "#tools");
    if (choice) await this.press(choice, "#choices");
  }

  /** @param {string} label */
  field(label) {
    return this.page.getByRole("dialog").or(this.page.locator("body:not(:has(dialog))").getByRole("tabpanel")).getByLabel(label, { exact: true });
  }

  /** Types into a field and leaves it, or accepts its dialog. @param {string} label @param {string} text */
  async type(label, text) {
    await this.field(label).click();
    await this.page.keyboard.press("ControlOrMeta+a");
    await (text ? this.page.keyboard.insertText(text) : this.page.keyboard.press("Backspace"));
    await this.page.keyboard.press((await this.page.isVisible("dialog")) ? "Enter" : "Tab");
    await this.idle();
  }

  /** @param {string} id @param {RegExp} pattern */
  sees(id, pattern) {
    return this.page.locator(`#${id}`).filter({ hasText: pattern }).waitFor();
  }
}
