// The editor beside other programs, other tabs and other sites.

import assert from "node:assert/strict";
import { once } from "node:events";
import { copyFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { picture, point } from "./browser.js";
import { Hands, serve } from "./editing.js";
import { AT, edit } from "./maps.js";
import { browser, editor, program, sample } from "./setup.js";

test("a save in another program shows at once, and a broken one leaves the last good map", () =>
  editor(sample(), async (hands) => {
    const { page, folder } = hands;
    const [good, before] = [hands.text(), await picture(page)];
    copyFileSync(join(folder, "provinces.png"), join(folder, "picture.png"));
    await page.waitForFunction((old) => /** @type {HTMLCanvasElement} */ (document.querySelector("#detail")).toDataURL() !== old, before, { polling: 100 });
    writeFileSync(join(folder, "map.json"), good.replace('"towns": true,', '"towns": true'));
    await hands.sees("stale", /last good version/);
    assert.match(await page.innerText("#findings"), /manifest-json[^]*map\.json:\d+:\d+/);
    assert.match((await point(page, ...(await hands.pixel(AT.greyfell)))).tip, /^Greyfell/);
    assert(await page.locator("#tools").getByRole("button", { name: "Owner" }).isDisabled());
    rmSync(join(folder, "map.json"));
    await hands.sees("verdict", /Cannot be checked/);
    writeFileSync(join(folder, "map.json"), good);
    await hands.sees("verdict", /No findings/);
    await hands.tool("Owner");
    await hands.click(AT.greyfell);
    assert.equal(hands.entry("Greyfell").owner, "tide");
    assert(await page.isHidden("#stale"));
  }));

test("what was begun before another program's save does not overwrite it", () =>
  editor(sample(), async (hands) => {
    const { page, folder } = hands;
    /** @param {string} title @param {(map: any) => void} change */
    const meanwhile = async (title, change) => {
      edit(folder, (map) => ((map.title = title), change(map)));
      await hands.sees("title", new RegExp(title));
    };
    await hands.click(AT.greyfell);
    await hands.field("Blurb").fill("Mine");
    await meanwhile("Second", (map) => (map.provinces[3].blurb = "Theirs"));
    await page.keyboard.press("Tab");
    await hands.sees("inspector", /Another program or tab.*It is now "Theirs"/);
    assert.deepEqual([hands.entry("Greyfell").blurb, await hands.field("Blurb").inputValue()], ["Theirs", "Mine"]);

    await hands.field("Name").fill("Fell");
    await meanwhile("Third", (map) => map.provinces.reverse());
    await page.keyboard.press("Tab");
    await hands.idle();
    assert.deepEqual([hands.entry("Fell").color, hands.json().title], ["#9a9cb8", "Third"]);

    const [from, to] = [await hands.pixel([270, 1500]), await hands.pixel([400, 1450])];
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...to);
    await meanwhile("Fourth", (map) => map.models.reverse());
    const theirs = hands.text();
    await page.mouse.up();
    await hands.sees("toast", /another program or tab/);
    await hands.press("Undo");
    await hands.sees("toast", /is not overwritten/);
    assert.equal(hands.text(), theirs);
  }));

test("two tabs see each other's changes, and each undoes only its own", () =>
  editor(sample(), (first, address) =>
    Hands.on(browser, address, first.folder, async (second) => {
      await first.press("Map");
      await first.type("Title", "From the first");
      await second.sees("title", /From the first/);
      assert(await second.page.isDisabled("#undo"));
      await second.tool("Owner");
      await second.click(AT.greyfell);
      await first.sees("players", /Fingerprint changed/);
      await first.press("Undo");
      assert.deepEqual([first.json().title, first.entry("Greyfell").owner], ["From the first", "tide"]);
    }),
  ));

test("a page of another origin can neither change the map, nor read it, nor frame it", () =>
  editor(sample(), async (hands, address) => {
    await hands.tool("Owner");
    await hands.click(AT.greyfell);
    const [before, tab] = [hands.text(), await hands.page.evaluate(() => Number(sessionStorage.tab))];
    const site = createServer((_, response) => response.setHeader("content-type", "text/html").end(`<iframe src="${address}"></iframe>`));
    await once(site.listen(0, "127.0.0.1"), "listening");
    const page = await browser.newPage();
    try {
      await page.goto(`http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (site.address()).port}/`);
      assert.equal(await page.frames()[1].locator("#stage").count(), 0);
      const outcomes = await page.evaluate(async ([address, body]) => {
        const tries = [fetch(`${address}api`, { method: "POST", mode: "no-cors", body }), fetch(address)];
        return (await Promise.allSettled(tries)).map(({ status }) => status);
      }, [address, JSON.stringify({ ask: "undo", tab })]);
      assert.deepEqual([outcomes[1], hands.text()], ["rejected", before]);
      assert.equal((await page.goto(new URL("/", address).href))?.status(), 403);
    } finally {
      await page.close();
      site.close();
    }
  }));

test("the page says so when the editor has stopped", async () => {
  const [{ address, stop }, page] = [await serve(program, sample()), await browser.newPage()];
  await page.goto(address).then(() => page.waitForSelector("#verdict:text('No findings')")).finally(stop);
  await page.waitForSelector("#lost");
  await page.close();
});

test("a view that fails to come is asked for again", () =>
  editor(sample(), async (hands) => {
    let failures = 0;
    await hands.page.route("**/api", (route) => (route.request().postDataJSON().ask === "view" && failures++ === 0 ? route.fulfill({ body: "{" }) : route.continue()));
    edit(hands.folder, (map) => (map.title = "Second"));
    await hands.sees("title", /Second/);
    assert(failures > 1);
  }));

test("what is typed goes to no other faction, and outlasts a broken save", () =>
  editor(sample(), async (hands) => {
    const { page, folder } = hands;
    await hands.press("Factions");
    await hands.field("Side").fill("Sea");
    const good = hands.text();
    writeFileSync(join(folder, "map.json"), "{");
    await hands.sees("stale", /last good/);
    writeFileSync(join(folder, "map.json"), good);
    await hands.sees("verdict", /No findings/);
    await hands.idle();
    await hands.field("Side").press("Tab");
    await hands.idle();
    assert.equal(hands.entry("Tide League").side, "Sea");

    await hands.field("AI").fill("for-tide");
    writeFileSync(join(folder, "map.json"), good.replaceAll('"tide"', '"ebb"').replace("Tide League", "Ebb"));
    await hands.sees("toast", /typed for AI was not saved/);
    await page.keyboard.press("Tab");
    await hands.idle();
    assert(!hands.text().includes("for-tide"));
  }));
