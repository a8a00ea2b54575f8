import { useMemo } from "preact/hooks";

import { choice, go } from "../data/address";
import type { Measure } from "../data/fields";
import { capitalised, counted, nameOf, titleOf } from "../data/words";
import { Chosen } from "../ui/chosen";
import { orderOf } from "../ui/finding_list";
import { usePage } from "../ui/hooks";
import { LongList } from "../ui/long_list";
import { Link, Menu } from "../ui/parts";
import { heatRange } from "./drawing";
import { LongSection, SectionLegend } from "./long_section";
import { loadWords, MapView, measures } from "./map_view";

const sectionPx = 150;

function HeatLegend({ measure }: { measure: Measure }) {
  const { least, most, overCount } = heatRange(usePage().all, measure);
  if (least > most) return <span>No cell could be made.</span>;
  return (
    <span>
      What is streamed in round a player in each cell: from {loadWords(measure, least)}, the palest, to{" "}
      {loadWords(measure, most)}. {overCount > 0 && <b class="over">Over budget: {counted(overCount, "cell")}</b>}
    </span>
  );
}

function MapLegend() {
  const { place } = usePage();
  const heat = measures.find((measure) => measure === place.heat);
  const options = measures.map((measure): [string, string] => [measure, `${capitalised(measure)} by place`]);
  return (
    <p class="legend">
      <Menu
        label="layer"
        value={heat ?? ""}
        options={[["", "Gradients"], ...options]}
        choose={(own) => go({ heat: own })}
      />
      {heat ? (
        <HeatLegend measure={heat} />
      ) : (
        <>
          <b class="g0">gentle</b> <b class="g1">moderate</b> <b class="g2">steeper than desirable</b>{" "}
          <b class="g3">at the limit</b> <b class="cut">cut</b> <b class="fill">fill</b> <b class="route">route</b>{" "}
          <b class="refused">not built</b> <b class="orphan">leftover tile</b>
        </>
      )}
    </p>
  );
}

function Sections() {
  const { place, shown } = usePage();
  const lines = useMemo(() => {
    const own = shown.assets.filter((asset) => asset.line);
    return [...own.filter((asset) => asset.path), ...own.filter((asset) => !asset.path)];
  }, [shown]);
  return (
    <aside class="list sections">
      <h3>{counted(lines.length, "long section")}</h3>
      <SectionLegend />
      <LongList
        label="Long sections"
        items={lines}
        rowPx={sectionPx}
        keyOf={(asset) => asset.id}
        order={orderOf(place)}
        row={(asset) => (
          <Link to={{ ...choice({ asset: asset.id }), map: "" }}>
            <b>{titleOf(asset, asset.id)}</b> <small>{asset.alias ? nameOf(asset.id) : asset.kind}</small>
            <LongSection asset={asset} />
          </Link>
        )}
      />
    </aside>
  );
}

export function MapTab() {
  const { place } = usePage();
  return (
    <main class="scene">
      <section class="stage">
        <MapView />
        <MapLegend />
      </section>
      {place.finding || place.asset ? <Chosen /> : <Sections />}
    </main>
  );
}
