// What a character wears at each level, and which of it is to be shown.
import { adjust } from "../data/address";
import type { CharacterDetails, Outfit } from "../data/fields";
import { counted, percent } from "../data/words";
import { Link, Tick } from "../ui/parts";

const mostOutfitRows = 200;
/** Between the names of outfits in the address. No name has it. */
export const separator = "\n";

function OutfitCell({ outfit, level }: { outfit: Outfit; level: number }) {
  const { is_missing: isMissing, starved, triangles } = outfit.levels[level];
  const spots = outfit.spots.find((own) => own.level === level && own.pose === null);
  if (isMissing) return <td class="bad">No such level</td>;
  if (starved) return <td class="bad">Follows bones that the body has dropped: {starved.slice(0, 3).join(", ")}</td>;
  return (
    <td>
      {triangles ? counted(triangles, "triangle") : "Has it"}
      {spots && (
        <Link to={{ level: String(level), wear: outfit.name, close: "yes", clip: "", pose: "-" }}>
          <small class="fault">{percent(spots.share)} shows through</small>
        </Link>
      )}
    </td>
  );
}

export function Wardrobe({ details, worn }: { details: CharacterDetails; worn: Outfit[] }) {
  const isBroken = (outfit: Outfit) => outfit.levels.some((level) => level.is_missing ?? level.starved);
  // Those that are worn or broken are never cut off.
  const rows = details.outfits.filter((outfit, i) => i < mostOutfitRows || worn.includes(outfit) || isBroken(outfit));
  const wear = (outfit: Outfit, isOn: boolean) => {
    const names = details.outfits.filter((own) => (own === outfit ? isOn : worn.includes(own))).map((own) => own.name);
    adjust({ wear: names.join(separator) || separator });
  };
  return (
    <div class="wide">
      <table class="wardrobe">
        <tr>
          <th>Wears</th>
          {details.levels.map((_, level) => (
            <th key={level}>Level {level}</th>
          ))}
        </tr>
        <tr>
          <td>{details.body_name}</td>
          {details.levels.map(({ triangles }, level) => (
            <td key={level}>{triangles ? counted(triangles, "triangle") : "Has it"}</td>
          ))}
        </tr>
        {rows.map((outfit) => (
          <tr key={outfit.name}>
            <td>
              <Tick isOn={worn.includes(outfit)} set={(isOn) => wear(outfit, isOn)}>
                {outfit.node || outfit.name}
              </Tick>
              {outfit.replaces.length > 0 && <small>in place of {outfit.replaces.join(", ")}</small>}
              {!outfit.mesh && <small>has no model that can be shown</small>}
            </td>
            {details.levels.map((_, level) => (
              <OutfitCell key={level} outfit={outfit} level={level} />
            ))}
          </tr>
        ))}
      </table>
      {rows.length < details.outfits.length && (
        <small>And {counted(details.outfits.length - rows.length, "more outfit")}.</small>
      )}
    </div>
  );
}
