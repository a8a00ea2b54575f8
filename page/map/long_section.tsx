import type { Asset } from "../data/catalogue";
import type { Key, Line, Point } from "../data/fields";
import { chainagesOf, placesOf } from "../data/geometry";
import { jsonAttachment } from "../data/source";
import { metres } from "../data/words";
import { useLoaded } from "../ui/hooks";
import { Trouble } from "../ui/parts";

function Chart({ line, at }: { line: Line; at?: Point }) {
  const places = placesOf(line.points);
  const chainages = chainagesOf(places);
  const lengthM = chainages.at(-1) || 1;
  const heights = places.map(([, , z]) => z);
  const highM = line.ground.reduce((most, z, i) => Math.max(most, z + line.band, heights[i]), -Infinity) + 1;
  const lowM = line.ground.reduce((least, z, i) => Math.min(least, z - line.band, heights[i]), Infinity) - 1;
  const plot = (kind: string, zs: number[], liftM = 0) => (
    <polyline class={kind} points={zs.map((z, i) => `${chainages[i]},${highM - z - liftM}`).join(" ")} />
  );
  const gaps = at ? places.map(([x, y]) => Math.hypot(x - at[0], y - at[1])) : [];
  const markM = chainages[gaps.reduce((best, gap, i) => (gap < gaps[best] ? i : best), 0)];
  return (
    <>
      <svg viewBox={`0 0 ${lengthM} ${highM - lowM}`} preserveAspectRatio="none" role="img" aria-label="Long section">
        {line.band > 0 && plot("limit", line.ground, line.band)}
        {line.band > 0 && plot("limit", line.ground, -line.band)}
        {plot("ground", line.ground)}
        {plot("profile", heights)}
        {at && <polyline class="mark" points={`${markM},0 ${markM},${highM - lowM}`} />}
      </svg>
      <small class="high">Height {metres(Math.round(highM))}</small>
      <small class="low">{metres(Math.round(lowM))}</small>
    </>
  );
}

/** A chart of a road's or a route's heights along it. It marks the place that is nearest to `at`. */
export function LongSection({ asset, at }: { asset: Asset; at?: Point }) {
  const line = useLoaded(() => jsonAttachment<Line>(asset.line as Key), [asset.line]);
  return (
    <figure class="long-section">
      <div class="chart">
        {line.value && <Chart line={line.value} at={at} />}
        <Trouble text={line.failure} />
      </div>
      <figcaption>
        {metres(asset.length ?? 0)} long, {asset.steepest}% at its steepest, limit {asset.limit}%
      </figcaption>
    </figure>
  );
}

export function SectionLegend() {
  return (
    <p class="legend">
      <b class="profile">as built</b> <b class="ground">natural ground</b> <b class="limit">limits of cut and fill</b>
    </p>
  );
}
