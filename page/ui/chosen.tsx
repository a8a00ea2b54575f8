// The finding or the asset that the address names.
import { useRef } from "preact/hooks";

import { choice } from "../data/address";
import { type Asset, type Catalogue, type Finding, findingsOf, shownId, twins, weightOf } from "../data/catalogue";
import { costOf, usedBy, usersOf } from "../data/relations";
import { hasAttachment } from "../data/source";
import {
  bytes,
  capitalised,
  counted,
  figuresOf,
  kindTitle,
  lineOf,
  nameOf,
  placeWords,
  ruleTitle,
  titleOf,
} from "../data/words";
import { areaOf, hasGround } from "../map/features";
import { LongSection } from "../map/long_section";
import { CharacterView } from "../models/character_view";
import { ClipView, MeshView } from "../models/mesh_view";
import { WorldView } from "../world/world_view";
import { FindingCard, subjectOf } from "./finding_list";
import { usePage } from "./hooks";
import { AssetLink, Link, Picture, Prose, Trouble } from "./parts";

const mostLinks = 40;
const mostCards = 20;

/** A finding that has been mended is remembered, so that its asset stays on the screen. */
export function useChosen(): { finding?: Finding; mended?: Finding; asset?: Asset } {
  const { all, place } = usePage();
  const last = useRef<Finding>();
  const finding = all.findings.get(place.finding);
  if (finding) last.current = finding;
  const mended = !finding && last.current?.key === place.finding ? last.current : undefined;
  return { finding, mended, asset: all.assets.get(shownId(all, (finding ?? mended)?.asset ?? place.asset)) };
}

function FindingWords({ finding }: { finding: Finding }) {
  const acceptance = finding.accepted_by === "waiver" ? `Waived at ${finding.reason}` : "The baseline accepts it.";
  const place = finding.at && ` · ${placeWords(finding.at)}`;
  return (
    <article class={`finding ${weightOf(finding)}`}>
      <p class="message">
        <b class={`badge ${weightOf(finding)}`}>{capitalised(weightOf(finding))}</b> <Prose text={finding.message} />
      </p>
      <p>
        <b>To mend it:</b> <Prose text={finding.fix} />
      </p>
      <p>
        <b>Why it matters:</b> <Prose text={finding.why} />
      </p>
      {finding.accepted_by && (
        <p>
          <Prose text={acceptance} />
        </p>
      )}
      <small>
        {ruleTitle(finding.rule)} · {lineOf(finding)}
        {place}
      </small>
    </article>
  );
}

/** The findings for which a file of that asset was not read. */
function unreadOf(all: Catalogue, id: string): Finding[] {
  return findingsOf(all, id).filter(
    (finding) => finding.asset === id && /^source-(missing|unreadable|lfs|case)/.test(finding.rule),
  );
}

/** A finding also goes when its asset can no longer be checked, and that is no mend. */
function Gone({ finding, asset }: { finding: Finding; asset?: Asset }) {
  const { all } = usePage();
  const isUnchecked = !asset || [asset.id, ...usedBy(all, asset)].some((id) => unreadOf(all, id).length > 0);
  const cause = asset ? "a file cannot be read" : "its asset is no longer in the project";
  return (
    <p class={isUnchecked ? "trouble" : "mended"} role="status">
      {isUnchecked ? `That finding cannot be checked now, as ${cause}.` : "That finding is gone."} It was:{" "}
      <Prose text={finding.message} />
    </p>
  );
}

function UnreadParts({ asset }: { asset: Asset }) {
  const { all } = usePage();
  const unread = usedBy(all, asset).flatMap((id) => unreadOf(all, id));
  if (unread.length === 0) return null;
  return (
    <>
      <h3>It is shown without these</h3>
      {unread.slice(0, mostCards).map((finding) => (
        <FindingCard key={finding.key} finding={finding} />
      ))}
    </>
  );
}

function AssetLinks({ title, ids }: { title: string; ids: string[] }) {
  if (ids.length === 0) return null;
  return (
    <section class="links">
      <h3>
        {title} {counted(ids.length, "asset")}
      </h3>
      {ids.slice(0, mostLinks).map((id) => (
        <AssetLink key={id} id={id} />
      ))}
      {ids.length > mostLinks && <small>and {counted(ids.length - mostLinks, "more", "more")}</small>}
    </section>
  );
}

function Figures({ all, asset }: { all: Catalogue; asset: Asset }) {
  const own = twins(all).fileOfAsset.get(asset.id) ?? asset;
  const cost = costOf(all, asset);
  const figures = figuresOf(asset);
  // A model's would only repeat its figures.
  const basis = own.basis && asset.kind !== "mesh" ? ` (${own.basis})` : "";
  if (own.memory) figures.push(`about ${bytes(own.memory)} of memory${basis}`);
  if (cost > (own.memory ?? 0)) figures.push(`about ${bytes(cost)} with all that it loads`);
  return figures.length > 0 ? <p class="figures">{capitalised(figures.join(" · "))}</p> : null;
}

function TextureView({ asset }: { asset: Asset }) {
  const key = hasAttachment(asset.image) ? asset.image : asset.picture;
  if (!hasAttachment(key)) return <Trouble text="This saved page had no room for its picture." />;
  return (
    <div class="texture">
      <Picture of={key} label={asset.id} />
    </div>
  );
}

export function Sight({ asset, finding, hasWorld }: { asset?: Asset; finding?: Finding; hasWorld: boolean }) {
  const { all } = usePage();
  if (asset?.details && asset.kind === "mesh") return <MeshView key={asset.id} asset={asset} finding={finding} />;
  if (asset?.details) return <CharacterView key={asset.id} asset={asset} finding={finding} />;
  if (asset?.kind === "clip") return <ClipView key={asset.id} clip={asset} />;
  if (asset?.image) return <TextureView key={asset.id} asset={asset} />;
  if (!hasGround(all) || !(finding?.at ?? (asset && areaOf(asset)))) return null;
  return (
    <>
      {hasWorld && <WorldView />}
      <p class="buttons">
        <Link to={{ tab: "map", map: "" }}>On the map</Link>
        <Link to={{ tab: "world" }}>In the world</Link>
        {asset?.kind === "route" && asset.line && <Link to={{ tab: "world", ride: asset.id, along: "" }}>Ride it</Link>}
      </p>
      {asset?.line && <LongSection asset={asset} at={finding?.at} />}
    </>
  );
}

/** `hasWorld` is false where the world or the map is on the screen already. */
export function Chosen({ hasWorld = false }: { hasWorld?: boolean }) {
  const { all, place } = usePage();
  const { finding, mended, asset } = useChosen();
  const others = asset ? findingsOf(all, asset.id).filter((other) => other !== finding) : [];
  const title = asset ? titleOf(asset, asset.id) : finding && subjectOf(all, finding);
  return (
    <aside class="pane chosen" key={place.finding + place.asset}>
      <div class="heading">
        <h2>{title}</h2>
        <Link to={choice({})}>Close</Link>
      </div>
      {asset?.file && (
        <small>
          {kindTitle(asset.kind)} {asset.alias && nameOf(asset.id)} · {asset.file}
        </small>
      )}
      {finding && <FindingWords finding={finding} />}
      {mended && !all.summary?.is_invalid && <Gone finding={mended} asset={asset} />}
      {asset && <UnreadParts asset={asset} />}
      {!finding && !mended && !asset && <p>The project no longer has what this address names.</p>}
      <Sight asset={asset} finding={finding} hasWorld={hasWorld} />
      {asset && <Figures all={all} asset={asset} />}
      {others.length > 0 && <h3>{counted(others.length, finding ? "other finding" : "finding")}</h3>}
      {others.slice(0, mostCards).map((other) => (
        <FindingCard key={other.key} finding={other} />
      ))}
      <AssetLinks title="It is the same for" ids={finding?.others ?? []} />
      {asset && <AssetLinks title="Used by" ids={usersOf(all, asset.id)} />}
      {asset && <AssetLinks title="It uses" ids={usedBy(all, asset)} />}
    </aside>
  );
}
