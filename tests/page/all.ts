// Run by `./dev test-page`. A word such as `firefox` or `saved` picks some.
import { after, before, describe } from "node:test";

import { type BrowserName, launch, startView } from "./browser";
import { testLists, testLongTable } from "./lists";
import { testMaps, testPhone } from "./maps";
import { testModels } from "./models";
import { program, Project } from "./project";
import { testSaves } from "./saves";
import type { Setting } from "./setting";
import { testWorld } from "./world";

function testPage(browser: BrowserName, form: "live" | "saved", groups: ((setting: Setting) => void)[]): void {
  if (!`${form} ${browser}`.includes(process.argv.at(2) ?? "")) return;
  void describe(`The ${form} page in ${browser}`, () => {
    const setting = {} as Setting;
    let stop: (() => void) | undefined;
    before(async () => {
      setting.project = new Project();
      if (form === "live") ({ address: setting.address, stop } = await startView(program, setting.project.folder));
      else setting.address = setting.project.report("report.html");
      setting.browser = await launch(browser);
    });
    after(async () => {
      stop?.();
      await setting.browser.close();
      setting.project.remove();
    });
    for (const group of groups) group(setting);
  });
}

testPage("chromium", "live", [testLists, testMaps, testModels, testWorld, testSaves]);
testPage("chromium", "saved", [testLists, testLongTable, testPhone, testModels, testWorld]);
testPage("firefox-esr", "live", [testLists, testModels, testWorld, testSaves]);
testPage("firefox-esr", "saved", [testLongTable, testMaps, testModels]);
