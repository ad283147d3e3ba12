// The list and the forms beside a Coilbox map.

import assert from "node:assert/strict";
import { test } from "node:test";
import { point } from "./browser.js";
import { AT } from "./maps.js";
import { editor, run, sample } from "./setup.js";

test("the list sorts and filters, and several locations are changed at once", () =>
  editor(sample(), async (hands) => {
    const { page } = hands;
    const names = () => page.locator("[role=gridcell]:first-child").allInnerTexts();
    await hands.press("Name");
    assert.deepEqual((await names()).slice(0, 3), ["Aldermere", "Ashfold", "Barleywick"]);
    await page.getByLabel("Filter the list").fill("l-i");
    assert.deepEqual(await names(), ["Gull Isle"]);
    await page.getByRole("gridcell", { name: "Gull Isle" }).click();
    await page.keyboard.down("Shift");
    await hands.click(AT.greyfell);
    await hands.drag([1300, 1150], [1500, 1350]);
    await page.keyboard.up("Shift");
    assert.equal(await hands.field("Difficulty").getAttribute("placeholder"), "(various)");
    await hands.field("Owner").selectOption("Ember Court");
    await hands.type("Difficulty", "4");
    const changed = hands.json().provinces.filter((/** @type {any} */ { owner, difficulty }) => owner === "ember" && difficulty === 4);
    assert.deepEqual(changed.map((/** @type {any} */ { name }) => name), ["Greyfell", "Saltings", "Gull Isle", "Ashfold", "Slagmoor"]);
  }));

test("the forms have a field for each key of the schema", () =>
  editor(sample(), async (hands) => {
    const schema = JSON.parse(run("schema", "map.json"));
    /** @param {any} node @returns {number} */
    const keys = ({ $ref, properties, items, const: fixed }) => {
      const base = $ref && schema.$defs[$ref.split("/").pop()];
      if (!properties) return base ? keys(base) : Number(!items?.$ref && !fixed);
      return Object.values(properties).reduce((sum, inner) => sum + keys(inner), base ? keys(base) : 0);
    };
    const fields = () => hands.page.getByRole("tabpanel").locator(".field").count();
    for (const [at, kind] of /** @type {const} */ ([[AT.greyfell, "province"], [[740, 1090], "point"], [[270, 1500], "model"]])) {
      await hands.click([...at]);
      assert.equal(await fields(), keys(schema.$defs[kind]), kind);
    }
    await hands.press("Factions");
    assert.equal(await fields(), keys(schema.$defs.faction));
    await hands.press("Map");
    assert.equal(await fields(), keys(schema));
  }));

test("each kind of field saves its value, and a refused one stays to be corrected", () =>
  editor(sample(), async (hands) => {
    await hands.page.fill("#search", "gull");
    await hands.page.keyboard.press("Enter");
    await hands.type("Name", "Tern Isle");
    await hands.type("Id", "tern");
    await hands.type("Game options", "metal = 2\nwind=a=b");
    await hands.type("Disabled units", "nuke\n\n tank ");
    await hands.type("Enemies", "");
    await hands.type("Handicap", "900");
    assert.match(await hands.page.innerText(".fault:not(:empty)"), /not saved.*handicap/);
    assert.equal(await hands.field("Handicap").inputValue(), "900");
    await hands.type("Handicap", "90");
    const battle = { mapName: "Skerry Flats 1.2", modOptionValues: { metal: "2", wind: "a=b" }, disabledUnits: ["nuke", "tank"], handicap: 90 };
    assert.deepEqual(hands.entry("Tern Isle").battle, battle);
    assert.deepEqual(hands.json().crossings[1], ["saltings", "tern"]);
    await hands.press("Remove battle");
    assert.equal(hands.entry("Tern Isle").battle, undefined);

    await hands.press("Factions");
    await hands.press("Add a faction");
    await hands.type("Name", "Free Ports");
    await hands.type("Colour", "AA5500");
    await hands.field("Playable").click();
    await hands.press("Earlier");
    assert.deepEqual(hands.json().factions[1], { id: "free-ports", name: "Free Ports", color: "#AA5500", playable: false });
    await hands.press("Map");
    await hands.type("Shortname", "WAVES");
    assert.equal(hands.json().game.shortname, "WAVES");
  }));

test("a map's text stays text in the editor", () => {
  const text = `</script><img src=x onerror=alert(1)>"'&amp;`;
  const folder = sample((map) => {
    map.title = map.description = map.factions[0].name = map.factions[0].id = map.playerFaction = text;
    for (const entry of [...map.provinces, ...map.locations]) if (entry.owner === "tide") entry.owner = text;
    Object.assign(map.provinces[4], { id: "thornvale", name: text, blurb: text });
    map.roads.push([text, "thornvale"], [text, `${text}2`]);
  });
  return editor(folder, async (hands) => {
    const { page } = hands;
    /** @param {string} selector */
    const shows = async (selector) => assert((await page.locator(selector).allTextContents()).join().includes(text.slice(0, 30)), selector);
    assert((await point(page, ...(await hands.pixel(AT.thornvale)))).tip.includes(text));
    await page.fill("#search", "script");
    await shows("#results");
    await hands.tool("Owner");
    await hands.click(AT.thornvale);
    for (const selector of ["#choices", "#toast", "h1", "#findings", "#legend", ".table"]) await shows(selector);
    await hands.tool("Select");
    await hands.click(AT.thornvale);
    await shows("#inspector h2");
    await hands.type("Name", `${text}\\`);
    assert.equal(hands.json().provinces[4].name, `${text}\\`);
    for (const tab of ["Factions", "Map"]) await hands.press(tab), await shows("[role=tabpanel]:visible");
    assert.deepEqual([await page.title(), await page.locator("img").count()], [text, 0]);
  });
});

test("values that a line could not hold, or of no expected type, survive their forms", () => {
  const options = { tweak: "a=1\nb=2", "k=1": " v ", "": '"x"' };
  const folder = sample((map) => {
    Object.assign(map.provinces[7].battle, { modOptionValues: options, mapDownload: { springName: "x", searchUrl: { toString: 1 } } });
  });
  return editor(folder, async (hands) => {
    await hands.click(AT.gullIsle);
    await hands.type("Game options", `${await hands.field("Game options").inputValue()}\nwind = 3`);
    assert.deepEqual(hands.entry("Gull Isle").battle.modOptionValues, { ...options, wind: "3" });
  });
});

test("a field right after a new id, and a list that is arrowed through, save what was meant", () =>
  editor(sample(), async (hands) => {
    await hands.click(AT.emberhold);
    const before = hands.text();
    await hands.field("Owner").focus();
    for (const key of ["ArrowUp", "ArrowDown", "Tab"]) await hands.page.keyboard.press(key);
    await hands.idle();
    assert.equal(hands.text(), before);
    await hands.click(AT.barleywick);
    await hands.field("Id").fill("bw");
    await hands.field("Capital").click();
    await hands.sees("toast", /a capital/);
    assert.deepEqual([hands.entry("Barleywick").id, hands.entry("Barleywick").capital], ["bw", true]);
  }));

test("an undone reordering leaves no other model selected", () =>
  editor(sample(), async (hands) => {
    await hands.click([1720, 660]);
    await hands.press("Later");
    assert.equal(await hands.field("Scale").inputValue(), "6");
    await hands.press("Undo");
    assert.equal(await hands.field("Scale").count(), 0);
  }));
