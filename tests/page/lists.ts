import assert from "node:assert/strict";
import { test } from "node:test";

import { Visit } from "./browser";
import { markup, street } from "./project";
import { type Setting, visiting } from "./setting";

export function testLists(setting: Setting): void {
  visiting(setting, "Findings are in plain words, and names stay text", "", async (visit) => {
    assert.equal(await visit.text("h1"), "<marquee>town & co");
    assert.match(await visit.text(".by-folder"), /The project's own folder/);
    let seen = await visit.text();
    for (const words of ["Asset name", "Mesh geometry", "broken"]) {
      await visit.click(".findings .card", words);
      seen += await visit.text(".chosen");
    }
    assert.ok(seen.includes(`script>${markup}`));
    assert.ok(seen.includes("its name should be 'SM_', then a capital letter, then any small letters"));
    assert.ok(seen.includes(`rules/art.yaml, line 1: ${markup}`));
    assert.doesNotMatch(seen, /\[A-Z\]|\.\w+:\d|line 0|undefined|NaN/);
    await visit.choose("severity", "accepted");
    await visit.click(".card");
    assert.ok((await visit.text(".finding")).includes(`Waived at rules/art.yaml, line 1: ${markup}`));
  });

  visiting(
    setting,
    "The table has thumbnails, figures, users and cost, and follows a folder",
    "#tab=assets",
    async (visit) => {
      await visit.choose("folder", "content/props");
      assert.equal(await visit.text("nav [aria-current]"), "3 assets");
      await visit.click(".heads a", "Memory");
      const rows = await visit.texts("a.row");
      assert.match(rows[0], /^boulder .* 2,208 triangles, 3 levels, 1.75 m across.* 1 asset [\d.]+ KB$/);
      assert.match(rows[2], /^lamp /);
      await visit.search("tree");
      assert.ok(
        (await visit.count("a.row .picture", (red, green, blue) => green > red + 15 && green > blue + 15)) > 300,
      );
      await visit.click("a.row");
      assert.match(await visit.text(".chosen .links"), /Used by 1 asset Placement trees/);
    },
  );

  visiting(setting, "A search for a street moves the map, the sections and the counts", "#tab=map", async (visit) => {
    assert.ok((await visit.mapView())[2] > 1000);
    await visit.search("SAO joao");
    const [eastM, southM, spanM] = await visit.mapView();
    assert.deepEqual([eastM, southM, spanM < 300], [800, 330, true]);
    const sections = await visit.texts(".sections li");
    assert.ok(sections.length === 1 && sections[0].startsWith(street));
    assert.match(sections[0], /200 m long, [\d.]+% at its steepest/);
    assert.deepEqual((await visit.texts("nav a")).slice(0, 2), ["0 findings", "1 asset"]);
    assert.equal(await visit.text("header .counts"), "");
  });

  visiting(
    setting,
    "An outfit's file and folder have the finding of the character that wears it",
    "?shirt.glb",
    async (visit) => {
      assert.match(await visit.text(".findings"), /comes through outfit 'shirt'/);
      await visit.click(".filters a", "Show everything");
      await visit.choose("folder", "content/people");
      assert.match(await visit.text(".findings"), /comes through outfit 'shirt'/);
      await visit.click("nav a", "assets");
      assert.match(await visit.text(".table"), /shirt.glb 1 warning/);
    },
  );

  visiting(setting, "A reload and Back give the same view", "", async (visit) => {
    const { page } = visit;
    await visit.search("player");
    await visit.click(".card", "comes through");
    await visit.click(".viewer a", "Level 2");
    const chosen = await visit.text();
    await page.reload();
    await visit.settle();
    assert.equal(await visit.text(), chosen);
    const back = async () => {
      await page.evaluate(() =>
        new Promise((done) => (addEventListener("popstate", done, { once: true }), history.back())).then(() => 0),
      );
      await visit.settle();
    };
    await back();
    assert.equal(await visit.text(".viewer [aria-current]"), "Level 3");
    await back();
    assert.equal(await visit.text(".chosen"), "");
    await back();
    assert.equal(await page.$eval("input[type=search]", (box) => box.value), "");
  });

  visiting(setting, "A search may stand in the address, with a percent sign", "?8%", async (visit) => {
    assert.equal(await visit.page.$eval("input[type=search]", (box) => box.value), "8%");
  });

  visiting(
    setting,
    "An address that means nothing does no harm",
    "#tab=%&finding=gone&map=1_NaN&level=-4&sort=%E0",
    async (visit) => {
      assert.match(await visit.text(".chosen"), /no longer has/);
    },
  );
}

export function testLongTable(setting: Setting): void {
  void test("A table of 100,000 assets draws only those in view, and reaches its last", async () => {
    const rows = Array.from(
      { length: 100_000 },
      (_, i) => `"mesh/many/${i}":{"file":"many/${i}.glb","triangles":${i}},`,
    );
    const address = setting.project.report("many.html", (html) =>
      html.replace(/,"assets":\{/, (start) => start + rows.join("")),
    );
    const visit = await Visit.open(setting.browser, `${address}#tab=assets&folder=many&sort=triangles`);
    assert.match((await visit.texts("a.row"))[0], /^99999 .* 99,999 triangles/);
    await visit.page.$eval(".long-list", (list) => list.scrollTo(0, list.scrollHeight));
    await visit.settle();
    const last = await visit.texts("a.row");
    assert.ok(last.length < 20);
    assert.match(last.at(-1) ?? "", /^0 .* 0 triangles/);
    await visit.close();
  });
}
