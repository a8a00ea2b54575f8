import { useErrorBoundary } from "preact/hooks";

import { type Address, choice, filtering, noFilter } from "../data/address";
import { status } from "../data/catalogue";
import { counted } from "../data/words";
import { hasGround } from "../map/features";
import { MapTab } from "../map/map_tab";
import { WorldTab } from "../world/world_tab";
import { AssetTable } from "./asset_table";
import { Chosen } from "./chosen";
import { FilterBar } from "./filter_bar";
import { FindingList } from "./finding_list";
import { usePage, useSignal } from "./hooks";
import { LastBuild } from "./last_build";
import { LastEditLine } from "./last_edit";
import { Overview } from "./overview";
import { Counts, Link, Trouble } from "./parts";

function StatusLine() {
  const { is_checking: isChecking, is_lost: isLost, phase, done = 0, total = 0 } = useSignal(status);
  const savedOn = usePage().all.summary?.saved_on;
  let words = savedOn ? `Saved on ${savedOn}` : "Follows each save";
  if (isChecking) words = phase && done < total ? `${phase}: ${done} of ${total}` : "Checking…";
  if (isLost) words = "Stopped";
  return (
    <span class="status" role="status" aria-busy={isChecking}>
      {words}
    </span>
  );
}

function Troubles() {
  const { is_lost: isLost, failure } = useSignal(status);
  const isInvalid = usePage().all.summary?.is_invalid;
  return (
    <>
      {isLost && (
        <Trouble text="Bakewell has stopped, so this is out of date. Run `bakewell view` again for a new page." />
      )}
      {failure && (
        <Trouble text={`The last check did not finish, so this is out of date: ${failure}. Save again to try again.`} />
      )}
      {isInvalid && (
        <p class="trouble" role="alert">
          The project's settings have <Link to={{ ...filtering(noFilter), tab: "" }}>a mistake</Link>. Nothing else is
          checked until it is mended.
        </p>
      )}
    </>
  );
}

function Tabs() {
  const { all, place, shown } = usePage();
  const tabs: [string, string][] = [
    ["", counted(shown.findings.length, "finding")],
    ["assets", counted(shown.assets.length, "asset")],
  ];
  if (hasGround(all)) tabs.push(["map", "Map"], ["world", "World"]);
  if (all.summary?.last_build) tabs.push(["build", "Last build"]);
  return (
    <nav>
      {tabs.map(([tab, words]) => (
        <Link
          key={tab}
          to={tab === "map" || tab === "world" ? { tab } : { ...choice({}), tab }}
          isCurrent={tab === place.tab}
        >
          {words}
        </Link>
      ))}
    </nav>
  );
}

function Body({ place }: { place: Address }) {
  const fault: unknown = useErrorBoundary()[0];
  if (fault) return <Trouble text={`The page has failed. Reload it. ${fault instanceof Error ? fault.message : ""}`} />;
  if (place.tab === "map") return <MapTab />;
  if (place.tab === "world") return <WorldTab />;
  if (place.tab === "build") return <LastBuild />;
  const hasChosen = Boolean(place.finding || place.asset);
  const isTable = place.tab === "assets";
  return (
    <main class={`split ${hasChosen ? "has-chosen" : ""}`}>
      {isTable ? <AssetTable /> : <FindingList />}
      {hasChosen ? <Chosen hasWorld /> : !isTable && <Overview />}
    </main>
  );
}

export function App() {
  const { all, place, shown } = usePage();
  return (
    <>
      <header>
        <h1>{all.summary?.title ?? "Bakewell"}</h1>
        {all.summary && <Tabs />}
        <Counts findings={shown.findings} />
        <StatusLine />
      </header>
      <Troubles />
      {all.summary ? (
        <>
          <FilterBar />
          <LastEditLine />
          <Body place={place} />
        </>
      ) : (
        <p class="nothing">The first check of a project takes a while. After that, only what you save is checked.</p>
      )}
    </>
  );
}
