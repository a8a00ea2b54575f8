import { test } from "node:test";
import type { Browser } from "puppeteer-core";

import { Visit } from "./browser";
import type { Project } from "./project";

/** What each group of tests is given. It is filled in before the first of them runs. */
export interface Setting {
  browser: Browser;
  project: Project;
  /** Of the live page, or of a saved one. */
  address: string;
}

/** `ending` is added to the address. */
export function visiting(setting: Setting, title: string, ending: string, use: (visit: Visit) => Promise<void>): void {
  void test(title, async () => {
    const visit = await Visit.open(setting.browser, setting.address + ending);
    await use(visit).finally(() => visit.close());
  });
}
