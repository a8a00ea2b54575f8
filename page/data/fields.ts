// What the program sends. The `exhibit` functions of each kind write these fields.

/** Of an attachment, which is fetched only when it is needed. */
export type Key = string;
/** West, north, east and south, in metres. */
export type Box = [number, number, number, number];
export type Point = [number, number];
export type Severity = "error" | "warning" | "note";
export type Measure = "triangles" | "draws" | "memory";

export interface FindingFields {
  rule: string;
  severity: Severity;
  asset: string;
  file: string;
  line: number;
  message: string;
  fix: string;
  why: string;
  source?: string;
  at?: Point;
  names?: string[];
  /** The further assets that it stands for. */
  others?: string[];
  accepted_by?: "baseline" | "waiver";
  reason?: string;
}

export interface CellFields {
  square: Box;
  heights: [number, number];
  /** What was added to each x and y in its files. */
  shift: Point;
  group: string | null;
  proxy: Key;
  proxy_from: number;
  /** A group has neither of these. */
  file?: Key;
  levels?: Record<string, number[]>;
}

export interface AssetFields {
  /** What is only drawn, such as a leftover tile, has none. */
  file?: string;
  alias?: string;
  uses?: string[];
  bounds?: Box;
  picture?: Key;
  /** In bytes, by itself. */
  memory?: number;
  basis?: string;
  /** What takes memory with it. */
  loads?: string[];
  may_load?: string[];
  /** The paths of its textures. */
  images?: string[];
  class?: string;

  triangles?: number;
  levels?: number;
  size?: number;
  loss?: number;
  details?: Key;
  faces?: Key;

  pixels?: [number, number];
  image?: Key;
  embedded?: boolean;

  duration?: number;
  clip?: Key;
  take?: string;

  outfits?: number;
  fault_pictures?: Record<string, Key[]>;

  width?: number;
  /** Each is a class of gradient, from 0 to 3, and a line. */
  runs?: [number, number[]][];
  refused?: number[];
  spot?: Point;
  path?: number[];
  vehicle?: string;
  length?: number;
  steepest?: number;
  limit?: number;
  line?: Key;

  props?: number;
  seats?: Key;
  mesh?: string;
  distances?: number[];

  ground?: Box;
  blocks?: Key;
  orphan?: Box;
  owner?: string;
  cell?: CellFields;
  load?: Record<Measure, { figure: number; budget?: number }>;
}

export interface BuiltStep {
  asset: string;
  step: string;
  result: string;
  seconds: number;
  reason: string;
}

export interface Summary {
  title: string;
  remarks: string[];
  is_invalid?: boolean;
  /** YYYY-MM-DD, on a saved page. */
  saved_on?: string;
  last_build?: { count: number; slowest: BuiltStep[] } | null;
}

/** Null is for one that is gone. Only `revision` is there if nothing has changed. */
export interface Changes {
  revision: number;
  summary?: Summary;
  findings?: Record<string, FindingFields | null>;
  assets?: Record<string, AssetFields | null>;
  /** The assets that the last edit changed, as they were. */
  before?: Record<string, AssetFields | null>;
}

export interface Status {
  is_checking: boolean;
  phase?: string;
  done?: number;
  total?: number;
  failure?: string;
  /** The page sets this, when the program does not answer. */
  is_lost?: boolean;
}

// Attachments in JSON.

export interface Level {
  triangles: number;
  screen_size: number;
  error: number;
  silhouette: number;
  paint: number;
  is_impostor: boolean;
}

export interface MeshDetails {
  files: Key[];
  levels: Level[];
  /** Any further levels are made by the engine. */
  own_levels: number;
  box: [number[], number[]];
  materials: string[];
  clips?: Key;
}

/** Nine numbers for each triangle, by the name of the finding. */
export type FaultyFaces = Record<string, number[]>;

export interface Spots {
  level: number;
  pose: number | null;
  share: number;
  places: number[];
}

export interface Outfit {
  name: string;
  mesh: string | null;
  /** Where it is only that piece of the body's own mesh. */
  node: string;
  is_usual: boolean;
  /** For each of the body's. */
  levels: { level: number; triangles?: number; is_missing?: boolean; starved?: string[] }[];
  replaces: string[];
  spots: Spots[];
}

export interface Pose {
  clip: string;
  time: number;
  bones: Record<string, number[]>;
}

export interface CharacterDetails {
  body: string | null;
  body_name: string;
  levels: Pick<Level, "triangles" | "screen_size">[];
  outfits: Outfit[];
  clips: string[];
  poses: Record<string, Pose>;
}

/** Three numbers for each point: east, south and up. */
export interface Points {
  points: number[];
}

export interface Line extends Points {
  ground: number[];
  band: number;
}

export interface Blocks {
  side: number;
  count: number;
  hashes: string[];
}
