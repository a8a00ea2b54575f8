import { useMemo } from "preact/hooks";
import { type Object3D, Vector3 } from "three";

import { adjust, go } from "../data/address";
import { type Asset, type Finding, findingsOf } from "../data/catalogue";
import type { FaultyFaces, Key, MeshDetails } from "../data/fields";
import { usersOf } from "../data/relations";
import { hasAttachment, jsonAttachment } from "../data/source";
import { counted, metres, percent } from "../data/words";
import { useLoaded, usePage } from "../ui/hooks";
import { Menu, Tick, Trouble } from "../ui/parts";
import { CharacterView } from "./character_view";
import { clipNameOf, loadClips } from "./figure";
import { faceMarks, pivotMark } from "./marks";
import { levelIn, levelOfFinding, loadMesh, ModelViewer } from "./model_viewer";

// A finding about a level that is smaller than this on the screen opens close up.
const leastScreenSizeToJudge = 0.1;

// By the name of the finding.
const markWords: Record<string, string> = {
  "inside-out shell": "inside out",
  "flipped edge": "flipped",
  "degenerate triangle": "with no area",
  "doubled face": "doubled",
  "inward-lit shell": "lit from within",
};

function LevelTable({ details }: { details: MeshDetails }) {
  if (details.levels.length < 2) return null;
  return (
    <div class="wide">
      <table class="levels">
        <tr>
          {["Level", "Has", "Strays by", "Keeps of its outline", "Wrong colour"].map((title) => (
            <th key={title}>{title}</th>
          ))}
        </tr>
        {details.levels.map((level, number) => (
          <tr key={number}>
            <td>
              Level {number}
              {level.is_impostor && ", an impostor"}
            </td>
            {number < details.own_levels ? (
              <>
                <td>{counted(level.triangles, "triangle")}</td>
                <td>{metres(level.error)}</td>
                <td>{percent(level.silhouette)}</td>
                <td>{percent(level.paint)}</td>
              </>
            ) : (
              <td colSpan={4}>The engine makes it</td>
            )}
          </tr>
        ))}
      </table>
    </div>
  );
}

export function MeshView({ asset, finding, take = "" }: { asset: Asset; finding?: Finding; take?: string }) {
  const { all, place } = usePage();
  const mesh = useLoaded(() => loadMesh(asset.details as Key), [asset.details]);
  const faces = useLoaded(() => jsonAttachment<FaultyFaces>(asset.faces as Key), [asset.faces]);
  const clipsKey = mesh.value?.details.clips;
  const clips = useLoaded(async () => (clipsKey ? loadClips(clipsKey) : []), [clipsKey]);
  const clipName = place.clip || take;
  const clip = clips.value?.find(({ name }) => name === clipName);

  const faults = Object.keys(faces.value ?? {});
  const named = (finding?.rule === "mesh-geometry" ? [finding] : findingsOf(all, asset.id)).flatMap(
    (own) => own.names ?? [],
  );
  const marked = faults.filter((fault) => (place.marks ? place.marks.split(",") : named).includes(fault));
  const level = levelIn(place, mesh.value?.details.own_levels ?? 1, levelOfFinding(finding));
  const framesPivot = findingsOf(all, asset.id).some((own) => own.rule === "mesh-pivot");

  const showing = useMemo(() => {
    if (!mesh.value) return undefined;
    const { figure, box } = mesh.value;
    const framed = framesPivot ? box.clone().expandByPoint(new Vector3()) : box;
    // Beside another level it would pass for a difference.
    const pivot = level === 0 ? [pivotMark(framed.getSize(new Vector3()).length() / 8)] : [];
    const marks = pivot.map((mark): [number, Object3D] => [0, mark]);
    for (const fault of clip ? [] : marked) marks.push([0, faceMarks(faces.value?.[fault] ?? [])]);
    const showLevel = (own: number) => figure.showLevel(own);
    return { body: figure, worn: [], box: framed, middle: box.getCenter(new Vector3()), showLevel, marks, level, clip };
  }, [mesh.value, faces.value, marked.join(), level, clip, framesPivot]);

  const mark = (fault: string, isOn: boolean) =>
    adjust({ marks: faults.filter((own) => (own === fault ? isOn : marked.includes(own))).join() || "none" });
  const details = mesh.value?.details;
  const loaded = { ...mesh, isLoading: mesh.isLoading || faces.isLoading || clips.isLoading };
  return (
    <>
      <ModelViewer
        {...{ loaded, showing }}
        levels={details?.levels.slice(0, details.own_levels) ?? []}
        sizeM={asset.size ?? 1}
        wantsCloseUp={finding && (details?.levels[level].screen_size ?? 1) < leastScreenSizeToJudge}
        picture={asset.picture}
      >
        {Boolean(clips.value?.length) && (
          <Menu
            label="clip"
            value={clip?.name ?? "-"}
            options={[["-", "At rest"], ...(clips.value ?? []).map(({ name }): [string, string] => [name, name])]}
            choose={(name) => go({ clip: name })}
          />
        )}
        {faults.map((fault) => (
          <Tick key={fault} isOn={marked.includes(fault)} set={(isOn) => mark(fault, isOn)}>
            <span class="fault">
              {counted((faces.value?.[fault].length ?? 0) / 9, "triangle")} {markWords[fault] ?? fault}
            </span>
          </Tick>
        ))}
        {level === 0 && <span class="pivot">The pivot</span>}
      </ModelViewer>
      {mesh.value && <Trouble text={faces.failure ?? clips.failure} />}
      {finding?.rule === "mesh-geometry" && faces.value && !faults.includes(finding.names?.[0] ?? "") && (
        <p>These faces are dropped or mended as the model is read, so they cannot be marked here.</p>
      )}
      {details && <LevelTable details={details} />}
    </>
  );
}

/** On a character that lists it, or else on the mesh whose file it is in. */
export function ClipView({ clip }: { clip: Asset }) {
  const { all } = usePage();
  const players = usersOf(all, clip.id).flatMap((id) => all.assets.get(id) ?? []);
  const player = players.find((own) => hasAttachment(own.details)) ?? players.find((own) => own.details);
  if (!player) return <p>No character lists this clip, so there is no body to play it on.</p>;
  if (player.kind === "character") return <CharacterView asset={player} usualClip={clip.id} />;
  return <MeshView asset={player} take={clip.take && clipNameOf(clip.take)} />;
}
