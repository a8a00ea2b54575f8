// Times the page in Chromium, on a generated project of meshes. Usage: page.ts PROGRAMS_FOLDER PROJECT
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { launch, startView, Visit } from "../tests/page/browser";

const [programs, project] = process.argv.slice(2);
const program = join(programs, "bakewell");
const runs = 9;

async function medianS(time: (run: number) => Promise<number> | number): Promise<number> {
  const times = [];
  for (let run = 0; run < runs; run++) times.push(await time(run));
  return times.sort((a, b) => a - b)[runs >> 1];
}

async function secondsOf(work: () => unknown): Promise<number> {
  const startMs = performance.now();
  await work();
  return (performance.now() - startMs) / 1000;
}

function row(work: string, oursS: number, peer: string, peerS: number): void {
  console.log(`| ${work} | ${oursS.toFixed(2)} s | ${peer} | ${peerS.toFixed(2)} s | ${(oursS / peerS).toFixed(1)} |`);
}

const prop = join(project, "props/set0/rock0.glb");
const sound = readFileSync(prop);
const heavy = join(project, ".heavy.glb");
execFileSync(join(programs, "bakewell-workloads"), ["rock", heavy, "30"]);
mkdirSync(join(project, "rules"), { recursive: true });
writeFileSync(join(project, "rules/art.yaml"), "conventions: [{for: mesh/**, triangles: 1000, geometry: sound}]\n");

const checkS = await secondsOf(() => execFileSync(program, ["-C", project, "check"]));
const idleS = await medianS(() => secondsOf(() => execFileSync(program, ["-C", project, "check"])));
const browser = await launch("chromium");
const view = await startView(program, project);
try {
  let visit!: Visit;
  const firstS = await secondsOf(async () => (visit = await Visit.open(browser, `${view.address}#tab=assets`)));
  const among = `among ${await visit.text("nav [aria-current]")}`;
  row(`The first \`view\` after a \`check\`, ${among}`, firstS, "That `check`, cold", checkS);

  const saveS = await medianS(async (run) => {
    const timeS = await secondsOf(async () => {
      // Spaces at its end make each save a new file to the cache.
      writeFileSync(prop, Buffer.concat([readFileSync(heavy), Buffer.alloc(4 * run, " ")]));
      await visit.awaitText("a.row", "1 error");
    });
    writeFileSync(prop, sound);
    await visit.awaitText("nav", "0 findings");
    await visit.settle();
    return timeS;
  });
  row(`From a save to its finding on the page, ${among}`, saveS, "`check` with nothing to do", idleS);

  const viewS = (hash: (run: number) => string) =>
    medianS((run) =>
      secondsOf(() =>
        visit.page.evaluate(async (own) => {
          await new Promise((done) => (addEventListener("hashchange", done, { once: true }), (location.hash = own)));
          await new Promise(requestAnimationFrame);
        }, hash(run)),
      ),
    );
  const sorts = ["memory", "users", "triangles"];
  row(
    `A search of the table, ${among}`,
    await viewS((run) => `tab=assets&q=rock${run + 1}`),
    "The same `check`",
    idleS,
  );
  row(`A sort of it, ${among}`, await viewS((run) => `tab=assets&sort=${sorts[run % 3]}`), "The same `check`", idleS);
  const reloadS = await medianS(() => secondsOf(() => visit.page.reload().then(() => visit.settle())));
  row(`A reload, with the first thumbnails, ${among}`, reloadS, "The same `check`", idleS);
} finally {
  view.stop();
  await browser.close();
}
