import { type Address, choice, filtering, filterTermsOf, noFilter } from "../data/address";
import { type Catalogue, type Finding, shownId, weightOf } from "../data/catalogue";
import { counted, lineOf, ruleTitle, titleOf } from "../data/words";
import { MapSnippet } from "../map/map_view";
import { usePage } from "./hooks";
import { LongList } from "./long_list";
import { Link, Picture, Prose } from "./parts";

const rowPx = 116;

export function orderOf(place: Address): string {
  return JSON.stringify([...filterTermsOf(place), place.sort]);
}

export function subjectOf(all: Catalogue, finding: Finding): string {
  if (!finding.asset) return lineOf(finding);
  const id = shownId(all, finding.asset);
  return titleOf(all.assets.get(id), id);
}

/** A character's are of the outfit at fault, from the front and from behind. */
function FindingPictures({ all, finding }: { all: Catalogue; finding: Finding }) {
  const asset = all.assets.get(shownId(all, finding.asset));
  const label = subjectOf(all, finding);
  if (finding.at) return <MapSnippet finding={finding} />;
  const ofFault = Object.entries(asset?.fault_pictures ?? {}).find(([outfit]) => finding.names?.includes(outfit));
  return (
    <>
      {(ofFault?.[1] ?? [asset?.picture]).map((key) => (
        <Picture key={key} of={key} label={label} />
      ))}
    </>
  );
}

export function FindingCard({ finding }: { finding: Finding }) {
  const { all, place } = usePage();
  return (
    <Link
      class={`card ${weightOf(finding)}`}
      to={choice({ finding: finding.key })}
      isCurrent={finding.key === place.finding}
    >
      <FindingPictures all={all} finding={finding} />
      <span class="words">
        <span class="title">
          <b>{subjectOf(all, finding)}</b>
          <small>
            {ruleTitle(finding.rule)} · {weightOf(finding)}
          </small>
        </span>
        <span class="message">
          <Prose text={finding.message} />
        </span>
      </span>
    </Link>
  );
}

function NoFindings() {
  const { all, place, shown } = usePage();
  const hidden = place.severity ? 0 : shown.accepted.length;
  return (
    <div class="nothing">
      {shown.isSet ? (
        <p>
          No finding matches.{" "}
          <Link to={{ tab: "assets" }}>See the {counted(shown.assets.length, "asset")} that match</Link>, or{" "}
          <Link to={filtering(noFilter)}>show everything</Link>.
        </p>
      ) : (
        <p>
          {hidden > 0 ? "Nothing new to mend" : "Nothing to mend"} in{" "}
          <Link to={{ tab: "assets" }}>{counted(shown.assets.length, "asset")}</Link>.{" "}
          {Boolean(all.summary?.remarks.length) &&
            "Read what is worth knowing, as it names anything that was not checked."}
        </p>
      )}
      {hidden > 0 && (
        <p>
          <Link to={filtering({ severity: "accepted" })}>
            See the {counted(hidden, "finding")} that the team has accepted
          </Link>
          .
        </p>
      )}
    </div>
  );
}

export function FindingList() {
  const { place, shown } = usePage();
  return (
    <section class="list findings">
      {shown.findings.length === 0 ? (
        <NoFindings />
      ) : (
        <LongList
          label="Findings"
          items={shown.findings}
          rowPx={rowPx}
          keyOf={(finding) => finding.key}
          chosen={place.finding}
          order={orderOf(place)}
          row={(finding) => <FindingCard finding={finding} />}
        />
      )}
    </section>
  );
}
