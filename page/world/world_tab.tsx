import { choice } from "../data/address";
import { counted, metres, nameOf } from "../data/words";
import { featuresOf } from "../map/features";
import { Chosen } from "../ui/chosen";
import { FindingCard } from "../ui/finding_list";
import { usePage } from "../ui/hooks";
import { LastEditList } from "../ui/last_edit";
import { Link } from "../ui/parts";
import { WorldView } from "./world_view";

const mostCards = 30;

function Guide() {
  const { all, place, shown } = usePage();
  const routes = featuresOf(all).routes.filter((route) => route.line && (shown.ids?.has(route.id) ?? true));
  const pinned = shown.findings.filter((finding) => finding.at);
  return (
    <aside class="pane">
      <LastEditList />
      {routes.length > 0 && (
        <section class="links">
          <h3>Ride a route</h3>
          {routes.map((route) => (
            <Link key={route.id} to={{ ...choice({}), ride: route.id }} isCurrent={route.id === place.ride}>
              {nameOf(route.id)} <small>{metres(route.length ?? 0)}</small>
            </Link>
          ))}
        </section>
      )}
      <h3>{counted(pinned.length, "pin")}</h3>
      {pinned.slice(0, mostCards).map((finding) => (
        <FindingCard key={finding.key} finding={finding} />
      ))}
      {pinned.length > mostCards && <Link to={{ tab: "" }}>See all the findings</Link>}
    </aside>
  );
}

export function WorldTab() {
  const { place } = usePage();
  return (
    <main class="scene">
      <section class="stage">
        <WorldView />
      </section>
      {place.finding || place.asset ? <Chosen /> : <Guide />}
    </main>
  );
}
