import assert from "node:assert/strict";
import { test } from "node:test";

import { startView, Visit } from "./browser";
import { isMark } from "./models";
import { crateObj, program, street, streets } from "./project";
import { type Setting, visiting } from "./setting";

/** Each leaves the project as it found it. */
export function testSaves(setting: Setting): void {
  visiting(
    setting,
    "A save shows on the model that is open, and so does its mending",
    "#asset=mesh/props/SM_Good",
    async (visit) => {
      setting.project.write("props/SM_Good.obj", crateObj({ isFlipped: true, liftM: 2 }));
      await visit.awaitText(".chosen .card", "Its pivot is 2 m from its base");
      await visit.awaitText(".viewer", "2 triangles flipped");
      await visit.settle();
      assert.ok((await visit.count(".sight", isMark)) > 2000);
      await visit.click(".chosen .card", "flipped");
      setting.project.write("props/SM_Good.obj", "");
      await visit.awaitText(".chosen .trouble", "cannot be checked now, as a file cannot be read");
      setting.project.write("props/SM_Good.obj", crateObj({}));
      await visit.awaitText(".mended", "That finding is gone");
      await visit.settle();
      assert.ok((await visit.count(".sight", isMark)) < 100);
    },
  );

  visiting(setting, "The world shows what the last edit moved", "#tab=world", async (visit) => {
    setting.project.write("streets.geojson", streets(342));
    await visit.click(".last-edit a", `${street} moved by up to 12 m`);
    assert.ok((await visit.count(".sight", (red, green, blue) => red === 255 && green === 94 && blue === 196)) > 100);
    assert.ok((await visit.count(".sight", (red, green, blue) => red === 25 && green === 230 && blue === 255)) > 100);
    await visit.click(".last-edit button", "Hide");
    assert.equal(await visit.text(".last-edit"), "");
    setting.project.write("streets.geojson", streets(330));
    await visit.awaitText(".last-edit", "moved by up to 12 m");
  });

  void test("The page says when a manifest is broken, and when Bakewell has stopped", async () => {
    const view = await startView(program, setting.project.folder);
    try {
      const visit = await Visit.open(setting.browser, view.address);
      setting.project.write("manifests/typed.yaml", "mesches: {}\n");
      await visit.awaitText(".trouble", "settings have a mistake");
      assert.match(await visit.text(".card"), /typed.yaml, line 1.*Did you mean 'meshes'/);
      setting.project.write("manifests/typed.yaml", "version: 1\n");
      await visit.awaitText(".card", "flipped");
      view.stop();
      await visit.awaitText(".trouble", "Bakewell has stopped");
      await visit.close();
    } finally {
      view.stop();
    }
  });
}
