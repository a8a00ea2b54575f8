// What stands beside the findings while none is chosen: the map, and the counts.
import { useMemo } from "preact/hooks";

import { filtering } from "../data/address";
import type { Finding } from "../data/catalogue";
import type { Severity } from "../data/fields";
import { folderOfFinding } from "../data/filter";
import { addTo } from "../data/signal";
import { counted, folderTitle, ruleTitle } from "../data/words";
import { hasGround } from "../map/features";
import { MapView } from "../map/map_view";
import { Sight } from "./chosen";
import { usePage } from "./hooks";
import { AssetLink, Counts, Link, Prose } from "./parts";

const mostTallies = 12;
const mostAssetsForSight = 6;

interface TalliesProps {
  by: "rule" | "folder";
  nameOf: (finding: Finding) => string;
  title: (name: string) => string;
}

function Tallies({ by, nameOf, title }: TalliesProps) {
  const { place, shown } = usePage();
  const groups = useMemo(() => {
    const byName = new Map<string, Finding[]>();
    for (const finding of shown.findings) addTo(byName, nameOf(finding), finding);
    const count = (findings: Finding[], severity: Severity) =>
      findings.filter((own) => own.severity === severity).length;
    return [...byName]
      .map(([name, findings]) => ({
        name,
        findings,
        errors: count(findings, "error"),
        warnings: count(findings, "warning"),
      }))
      .sort((a, b) => b.errors - a.errors || b.warnings - a.warnings || b.findings.length - a.findings.length);
  }, [shown]);
  if (groups.length === 0) return null;
  return (
    <section class={`tallies by-${by}`}>
      <h3>By {by}</h3>
      {groups.slice(0, mostTallies).map(({ name, findings }) => (
        <Link key={name} to={filtering({ [by]: place[by] === name ? "" : name })} isCurrent={place[by] === name}>
          <span>{title(name)}</span>
          <Counts findings={findings} />
        </Link>
      ))}
      {groups.length > mostTallies && (
        <small>And {counted(groups.length - mostTallies, `more ${by}`)}, in the menu above.</small>
      )}
    </section>
  );
}

export function Overview() {
  const { all, place, shown } = usePage();
  // Someone who has named a file or two wants to see them. A character's id sorts before its meshes'.
  const few = shown.assets.length <= mostAssetsForSight ? shown.assets.filter((asset) => asset.details) : [];
  const remarks = all.summary?.remarks ?? [];
  return (
    <aside class="pane overview">
      {few[0] ? (
        <>
          <AssetLink id={few[0].id} />
          <Sight asset={few[0]} hasWorld={false} />
        </>
      ) : (
        hasGround(all) && <MapView />
      )}
      <div class="columns">
        <Tallies by="rule" nameOf={(finding) => finding.rule} title={ruleTitle} />
        <Tallies by="folder" nameOf={folderOfFinding} title={folderTitle} />
      </div>
      {shown.findings.length > 0 && shown.accepted.length > 0 && !place.severity && (
        <p>
          <Link to={filtering({ severity: "accepted" })}>
            The team has accepted {counted(shown.accepted.length, "more finding")}
          </Link>
          .
        </p>
      )}
      {remarks.length > 0 && <h3>Worth knowing</h3>}
      {remarks.map((remark) => (
        <p key={remark}>
          <Prose text={remark} />
        </p>
      ))}
    </aside>
  );
}
