import { useEffect, useMemo } from "preact/hooks";
import { type Box3, type Object3D, Vector3 } from "three";

import { type Address, adjust, go } from "../data/address";
import type { Asset, Catalogue, Finding } from "../data/catalogue";
import type { CharacterDetails, Key, Outfit, Spots } from "../data/fields";
import { jsonAttachment } from "../data/source";
import { nameOf, seconds } from "../data/words";
import { useLoaded, usePage } from "../ui/hooks";
import { Menu, Tick, Trouble } from "../ui/parts";
import { type Clip, type Figure, loadClips } from "./figure";
import { release } from "./loading";
import { spotMarks } from "./marks";
import { levelIn, levelOfFinding, type LoadedMesh, loadMesh, ModelViewer } from "./model_viewer";
import { separator, Wardrobe } from "./wardrobe";

// As in the pictures beside the findings.
const skinColour = 0xebc8aa;
const clothColours = [0x6e96d7, 0x78b98c, 0xaa96cd];

/** Where the body comes through worst, of the places that a finding is about. */
function spotsOfFinding(outfits: Outfit[], finding: Finding | undefined): Spots | undefined {
  if (finding?.rule !== "outfit-penetration") return undefined;
  const isMeant = (spots: Spots) => {
    if (finding.names?.includes("posed")) return spots.pose !== null;
    return finding.names?.includes("level 0") ? spots.level === 0 && spots.pose === null : spots.level > 0;
  };
  const all = outfits.flatMap((outfit) => outfit.spots.filter(isMeant));
  return all.sort((a, b) => b.share - a.share).at(0);
}

/** What the address chooses. Where it is silent, that is what shows the finding. */
function choicesIn(place: Address, details: CharacterDetails, finding: Finding | undefined) {
  const named = details.outfits.filter((outfit) => finding?.names?.includes(outfit.name));
  const usual = details.outfits.filter((outfit) => (named.length > 0 ? named.includes(outfit) : outfit.is_usual));
  const worn = place.wear ? details.outfits.filter(({ name }) => place.wear.split(separator).includes(name)) : usual;
  const spots = spotsOfFinding(named, finding);
  const firstBroken = named.at(0)?.levels.findIndex((level) => level.is_missing ?? level.starved) ?? -1;
  const level = levelIn(
    place,
    details.levels.length,
    spots?.level ?? (firstBroken < 0 ? levelOfFinding(finding) : firstBroken),
  );
  const pose = place.clip ? "" : place.pose || String(spots?.pose ?? "");
  return { worn, level, pose: Object.hasOwn(details.poses, pose) ? pose : "", wantsCloseUp: named.length > 0 };
}

function detailsKeyOf(all: Catalogue, mesh: string | null | undefined): Key | undefined {
  return all.assets.get(mesh ?? "")?.details;
}

async function loadClip(all: Catalogue, id: string, own: Clip[]): Promise<Clip | undefined> {
  const key = all.assets.get(id)?.clip;
  return key ? (await loadClips(key)).at(0) : own.find(({ name }) => name === id);
}

/** The body, and the mesh of each outfit that is not a piece of it. */
interface Cast {
  details: CharacterDetails;
  body: LoadedMesh;
  worn: Outfit[];
  meshes: Map<Outfit, LoadedMesh>;
}

function showLevelOf({ details, body, worn, meshes }: Cast, level: number): void {
  const hidden = details.outfits.flatMap((outfit) => (worn.includes(outfit) ? outfit.replaces : outfit.node || []));
  body.figure.showLevel(Math.min(level, body.details.own_levels - 1), (piece) => hidden.includes(piece));
  for (const [outfit, mesh] of meshes)
    mesh.figure.showLevel(Math.min(outfit.levels[level].level, mesh.details.own_levels - 1));
}

/** One that lacks that level is drawn at its last. */
function trianglesDrawn({ levels }: Outfit, level: number): number {
  return levels.slice(0, level + 1).findLast((own) => own.triangles !== undefined)?.triangles ?? 0;
}

/** An outfit that was bound to another skeleton may be far from the body, or many times its size. */
function boxOfCast({ body, meshes }: Cast): Box3 {
  const box = body.box.clone();
  body.figure.pose();
  for (const { figure } of meshes.values()) {
    figure.follow(body.figure);
    figure.root.updateMatrixWorld(true);
    box.expandByObject(figure.root, true);
  }
  return box;
}

function tintOf({ worn, meshes }: Cast, figure: Figure, piece: string): number {
  const number = worn.findIndex((outfit) =>
    meshes.has(outfit) ? meshes.get(outfit)?.figure === figure : outfit.node === piece,
  );
  return number < 0 ? skinColour : clothColours[number % clothColours.length];
}

function DressedViewer({ asset, details, finding, usualClip }: CharacterProps & { details: CharacterDetails }) {
  const { all, place } = usePage();
  const { worn, level, pose, wantsCloseUp } = choicesIn(place, details, finding);
  const isTinted = place.tint === "" ? wantsCloseUp : place.tint === "yes";
  const bodyKey = detailsKeyOf(all, details.body);
  const body = useLoaded(() => loadMesh(bodyKey as Key), [bodyKey]);
  const separate = worn.filter((outfit) => !outfit.node && detailsKeyOf(all, outfit.mesh));
  const outfitKeys = separate.map((outfit) => detailsKeyOf(all, outfit.mesh) as Key);
  const dressed = useLoaded(async () => {
    const loaded = await Promise.all(outfitKeys.map(loadMesh));
    return { details, worn, meshes: new Map(separate.map((outfit, i) => [outfit, loaded[i]])) };
  }, [details, worn.map(({ name }) => name).join(separator), outfitKeys.join()]);
  useEffect(() => () => dressed.value?.meshes.forEach((mesh) => release(mesh.figure.root)), [dressed.value]);

  const ownKey = body.value?.details.clips;
  const own = useLoaded(async () => (ownKey ? loadClips(ownKey) : []), [ownKey]);
  const clipId = place.clip || (place.pose ? "" : (usualClip ?? ""));
  const clip = useLoaded(
    () => loadClip(all, clipId, own.value ?? []),
    [clipId, own.value, all.assets.get(clipId)?.clip],
  );

  const dressedBox = useMemo(
    () => body.value && dressed.value && boxOfCast({ ...dressed.value, body: body.value }),
    [body.value, dressed.value],
  );
  const showing = useMemo(() => {
    if (!body.value || dressed.value?.details !== details) return undefined;
    const cast = { ...dressed.value, body: body.value };
    const spots = clip.value
      ? []
      : cast.worn.flatMap((outfit) => outfit.spots).filter((one) => String(one.pose ?? "") === pose);
    const meshes = [...cast.meshes.values()];
    return {
      body: cast.body.figure,
      worn: meshes.map((mesh) => mesh.figure),
      box: dressedBox as Box3,
      middle: cast.body.box.getCenter(new Vector3()),
      showLevel: (one: number) => showLevelOf(cast, one),
      marks: spots.map((one): [number, Object3D] => [one.level, spotMarks(one.places)]),
      tintOf: isTinted ? (figure: Figure, piece: string) => tintOf(cast, figure, piece) : undefined,
      level,
      clip: clip.value,
      pose: pose ? details.poses[pose].bones : undefined,
    };
  }, [body.value, dressed.value, details, level, pose, clip.value, isTinted]);

  const parts = [body, dressed, own, clip];
  const loaded = { failure: body.failure ?? dressed.failure, isLoading: parts.some((part) => part.isLoading) };
  const levels = details.levels.map((one, number) => ({
    ...one,
    triangles: worn.reduce((sum, outfit) => sum + trianglesDrawn(outfit, number), one.triangles),
  }));
  const motions: [string, string][] = [
    ["pose:-", "At rest"],
    ...Object.entries(details.poses).map(([number, one]): [string, string] => [
      `pose:${number}`,
      `Where the body shows: ${one.clip} at ${seconds(one.time)}`,
    ]),
    ...details.clips.map((id): [string, string] => [`clip:${id}`, `Play ${nameOf(id)}`]),
    ...(own.value ?? []).map(({ name }): [string, string] => [`clip:${name}`, `Play ${name}`]),
  ];
  const choose = (value: string) => go({ clip: "", pose: "", [value.slice(0, 4)]: value.slice(5) });
  const sizeM = all.assets.get(details.body ?? "")?.size ?? 1;
  return (
    <>
      <ModelViewer {...{ loaded, showing, levels, sizeM, wantsCloseUp }} picture={asset.picture}>
        {motions.length > 1 && (
          <Menu
            label="clip"
            value={clipId ? `clip:${clipId}` : `pose:${pose || "-"}`}
            options={motions}
            choose={choose}
          />
        )}
        {worn.length > 0 && (
          <Tick isOn={isTinted} set={(isOn) => adjust({ tint: isOn ? "yes" : "no" })}>
            Plain colours
          </Tick>
        )}
        {Boolean(showing?.marks.length) && <span class="fault">Where the body comes through</span>}
      </ModelViewer>
      <Trouble text={own.failure ?? clip.failure} />
      <Wardrobe details={details} worn={worn} />
    </>
  );
}

interface CharacterProps {
  asset: Asset;
  finding?: Finding;
  /** The id of one to play, unless the address chooses another. */
  usualClip?: string;
}

export function CharacterView(props: CharacterProps) {
  const { all } = usePage();
  const { details: key } = props.asset;
  const { value: details, failure } = useLoaded(() => jsonAttachment<CharacterDetails>(key as Key), [key]);
  if (!details) return failure ? <Trouble text={failure} /> : <p aria-busy>Loading…</p>;
  if (detailsKeyOf(all, details.body)) return <DressedViewer {...props} details={details} />;
  return (
    <>
      <p>
        Its body is a package of the engine's, whose shape Bakewell does not read. Declare its source as a mesh to see
        it.
      </p>
      <Wardrobe details={details} worn={[]} />
    </>
  );
}
