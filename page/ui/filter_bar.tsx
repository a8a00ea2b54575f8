import { adjust, filtering, go, noFilter } from "../data/address";
import { type Catalogue, listedAssets, sortedFindings } from "../data/catalogue";
import { folderOfFinding } from "../data/filter";
import { memoised } from "../data/signal";
import { folderOf, folderTitle, kindTitle, ruleTitle, topFolder } from "../data/words";
import { usePage } from "./hooks";
import { Link, Menu } from "./parts";

// A longer menu is of no use. The search finds the rest.
const mostFolders = 300;

const severities: [string, string][] = [
  ["", "Any severity"],
  ["error", "Errors"],
  ["warning", "Warnings"],
  ["note", "Notes"],
  ["accepted", "Accepted"],
];

/** The shallowest, where there are too many. */
function foldersOf(all: Catalogue): string[] {
  const folders = new Set(sortedFindings(all).map(folderOfFinding));
  for (const asset of listedAssets(all)) folders.add(folderOf(asset.file ?? ""));
  for (const folder of folders) if (folderOf(folder) !== topFolder) folders.add(folderOf(folder));
  const depth = (folder: string) => (folder === topFolder ? 0 : folder.split("/").length);
  return [...folders].sort((a, b) => depth(a) - depth(b)).slice(0, mostFolders);
}

const choicesOf = memoised((all: Catalogue) => ({
  rule: [...new Set(sortedFindings(all).map((finding) => finding.rule))],
  folder: foldersOf(all),
  kind: [...new Set(listedAssets(all).map((asset) => asset.kind))],
}));

export function FilterBar() {
  const { all, place, shown } = usePage();
  const menu = (key: "rule" | "folder" | "kind", title: (value: string) => string) => {
    // The one in the address stays, even once its last finding is mended.
    const values = [...new Set([...choicesOf(all)[key], place[key]])].filter(Boolean).sort();
    const options = values.map((value): [string, string] => [value, title(value)]);
    const choose = (value: string) => go(filtering({ [key]: value }));
    return <Menu label={key} value={place[key]} options={[["", `Any ${key}`], ...options]} choose={choose} />;
  };
  // Back undoes a whole search, and not one letter.
  const search = (q: string) => (place.q === "" || q === "" ? go : adjust)(filtering({ q }));
  return (
    <div class="filters" role="search">
      <input
        type="search"
        aria-label="Search"
        placeholder="Search for a file, a street or a word"
        value={place.q}
        onInput={(event) => search(event.currentTarget.value)}
      />
      <Menu
        label="severity"
        value={place.severity}
        options={severities}
        choose={(severity) => go(filtering({ severity }))}
      />
      {menu("rule", ruleTitle)}
      {menu("folder", folderTitle)}
      {menu("kind", kindTitle)}
      {shown.isSet && <Link to={filtering(noFilter)}>Show everything</Link>}
    </div>
  );
}
