import { useMemo } from "preact/hooks";

import { choice } from "../data/address";
import { type Asset, type Catalogue, findingsOf, weightOf, weights } from "../data/catalogue";
import { costOf, usersOf } from "../data/relations";
import { bytes, counted, figuresOf, kindTitle, percent, titleOf } from "../data/words";
import { orderOf } from "./finding_list";
import { usePage } from "./hooks";
import { LongList } from "./long_list";
import { Counts, Link, Picture } from "./parts";

const rowPx = 60;

/** Those with the worst findings, and then those whose levels lose the most, and then what can be looked at. */
function concernOf(all: Catalogue, asset: Asset): number {
  const worst = findingsOf(all, asset.id).at(0);
  const severity = worst ? weights.length - weights.indexOf(weightOf(worst)) : 0;
  return 4 * severity + (asset.loss ?? 0) + (asset.details ? 2 : 0);
}

interface Column {
  sort: string;
  title: string;
  /** The greatest comes first. */
  rank: (all: Catalogue, asset: Asset) => number;
}

const columns: Column[] = [
  { sort: "name", title: "Name", rank: () => 0 },
  { sort: "", title: "Findings", rank: concernOf },
  { sort: "triangles", title: "Figures", rank: (_, asset) => asset.triangles ?? -1 },
  { sort: "users", title: "Used by", rank: (all, asset) => usersOf(all, asset.id).length },
  { sort: "memory", title: "Memory", rank: costOf },
];

function AssetRow({ asset }: { asset: Asset }) {
  const { all, place } = usePage();
  const users = usersOf(all, asset.id).length;
  const cost = costOf(all, asset);
  const figures = [...figuresOf(asset), ...(asset.loss ? [`its worst level loses ${percent(asset.loss)}`] : [])];
  return (
    <Link class="row" to={choice({ asset: asset.id })} isCurrent={asset.id === place.asset}>
      <Picture of={asset.picture} label="" />
      <span class="name">
        <b>{titleOf(asset, asset.id)}</b>
        <small>
          {kindTitle(asset.kind)} · {asset.file}
        </small>
      </span>
      <Counts findings={findingsOf(all, asset.id)} />
      <span class="figures">{figures.join(", ")}</span>
      <span class="users">{users > 0 ? counted(users, "asset") : ""}</span>
      <span class="memory">{cost > 0 ? bytes(cost) : ""}</span>
    </Link>
  );
}

export function AssetTable() {
  const { all, place, shown } = usePage();
  const isReversed = place.sort.startsWith("-");
  const column = columns.find(({ sort }) => sort === place.sort.replace("-", "")) ?? columns[1];
  const sorted = useMemo(() => {
    const ranked = shown.assets.map((asset) => ({ asset, rank: column.rank(all, asset) }));
    const assets = ranked.sort((a, b) => b.rank - a.rank).map(({ asset }) => asset);
    return isReversed ? assets.reverse() : assets;
  }, [shown, place.sort]);
  return (
    <section class="list table">
      <div class="row heads">
        <span />
        {columns.map((own) => (
          <Link
            key={own.sort}
            to={{ sort: own === column && !isReversed ? `-${own.sort}` : own.sort }}
            isCurrent={own === column}
          >
            {own.title} {own === column && (isReversed ? "▲" : "▼")}
          </Link>
        ))}
      </div>
      {sorted.length === 0 && <p class="nothing">No asset matches.</p>}
      <LongList
        label="Assets"
        items={sorted}
        rowPx={rowPx}
        keyOf={(asset) => asset.id}
        chosen={place.asset}
        order={orderOf(place)}
        row={(asset) => <AssetRow asset={asset} />}
      />
    </section>
  );
}
