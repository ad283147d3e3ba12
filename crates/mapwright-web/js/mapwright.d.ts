/** Gives the game's verdict on every map among the files, as `mapwright check --format json` does. */
export function check(files: Files, options?: CheckOptions): Promise<Results>;

/** Gives what the game makes of one map, as `mapwright inspect --format json` does. */
export function inspect(files: Files, options?: MapOptions): Promise<Inspection>;

/** Finds the mistakes in a province image and its table, as `mapwright trace --lint --format json` does. */
export function trace(files: Files | Bytes, options: TraceOptions & { lint: true }): Promise<Verdict>;
/** Turns a province image into outlines, neighbours and anchors, as `mapwright trace --format json` does. */
export function trace(files: Files | Bytes, options?: TraceOptions & { lint?: false }): Promise<Trace>;
export function trace(files: Files | Bytes, options?: TraceOptions): Promise<Trace | Verdict>;

/** Draws one map with its findings, as the text of an SVG picture or of a page that needs no other file. */
export function preview(files: Files, options: PreviewOptions & { format: "svg" | "html" }): Promise<string>;
/** Draws one map with its findings, as the bytes of a PNG picture. */
export function preview(files: Files, options?: PreviewOptions & { format?: "png" }): Promise<Uint8Array<ArrayBuffer>>;
export function preview(files: Files, options?: PreviewOptions): Promise<Uint8Array<ArrayBuffer> | string>;

/**
 * Loads the module ahead of the first call, or from another place than beside the package's script.
 * @param wasm The address or the bytes of `mapwright.wasm`.
 */
export function load(wasm?: URL | string | ArrayBuffer | Uint8Array<ArrayBuffer>): Promise<void>;

export type Bytes = ArrayBufferView | ArrayBufferLike | Blob;

/** Each file's content by its path. A string is taken as UTF-8. */
export type Files = Readonly<Record<string, Bytes | string>> | ReadonlyMap<string, Bytes | string>;

export interface ReadOptions {
  /** The file or folder that the program would be given. The default is the one that holds all others, or else `.`. */
  path?: string;
  /** The body that walks an Ironlark level, in metres and degrees. */
  body?: Partial<Body>;
  /** The shortname of a Coilbox game whose `modinfo.lua` computes it. */
  shortname?: string;
}

export interface CheckOptions extends ReadOptions {
  /** The codes of warnings to leave out. */
  allow?: readonly string[];
}

export interface MapOptions extends ReadOptions {
  /** Which map, where there are several: its id, its short name, a mod's layer, or the end of its path. */
  map?: string;
}

export interface PreviewOptions extends MapOptions {
  format?: "png" | "svg" | "html";
  /** Pixels along the map's longer side, from 256 to 8192. The default is 1400. */
  size?: number;
  /** League: the layer to draw, from 0 to 7. */
  layer?: number;
  /** Ironlark: the height in metres above which nothing is drawn. */
  cut?: number;
}

export interface TraceOptions {
  /** The PNG or BMP, where the files have several. */
  path?: string;
  /** The provinces: a list of `#rrggbb`, or the path of a table among the files. The default is every painted colour. */
  colors?: string | readonly string[];
  /** The encoding of that table, such as `windows-1252`. */
  encoding?: string;
  /** A `#rrggbb` that is not a province. */
  background?: string;
  /** Whether every pixel stays as painted. The default is `coilbox` for a `map.json`, and otherwise `exact`. */
  rules?: "exact" | "coilbox";
  /** Detached pieces of up to this many pixels are given away. */
  speckSize?: number;
  /** Unlisted colours up to this many pixels from listed paint are settled. */
  edgeSoftness?: number;
  /** Whether the left and right edges meet. */
  wrapX?: boolean;
  lint?: boolean;
}

/** Why a call gave no result. What is wrong with a map is a finding instead. */
export class MapwrightError extends Error {
  private constructor();
  readonly code: ErrorCode;
  /** What the program prints in this case, if it prints any JSON. */
  readonly result?: Results | Verdict;
}

export type ErrorCode =
  | "invalid-argument"
  | "no-map"
  | "several-maps"
  | "no-such-map"
  | "misnamed"
  | "unreadable"
  | "invalid-colors"
  | "unsupported"
  | "limit"
  | "not-loaded"
  | "crashed";

export interface Results {
  schema: 1;
  /** Whether everything that was found got a verdict, and none has an error. */
  ok: boolean;
  maps: Report[];
  /** What got no verdict. */
  failures: { path: string; message: string }[];
  /** What was not looked into. */
  skipped: { path: string; reason: string }[];
  /** Always empty, since no file is changed. */
  fixes: never[];
}

export interface Verdict {
  id: string | null;
  /** Whether there is no error. */
  ok: boolean;
  diagnostics: Finding[];
  /** What was not checked and why, one sentence each. */
  unchecked: string[];
}

export interface Report extends Verdict {
  path: string;
  format: "coilbox" | "ironlark" | "league";
  /** The optional layer of a League mod that is on. */
  layer?: string;
}

export interface Finding {
  /** With an error, the game refuses the map or breaks on it. A warning is advice. */
  severity: "error" | "warning";
  code: string;
  message: string;
  help: string;
  place: Place;
  /** With `repeat`, a further case of the fault. */
  related: { place: Place; label: string; repeat?: true; data?: Record<string, unknown> }[];
  /** How many places are not listed. */
  omitted?: number;
  /** The code's own fields. */
  data: Record<string, unknown>;
  fixes: Fix[];
}

/** Lines and columns count from 1, and pixels and offsets from 0. */
export interface Place {
  /** A path within the map's folder or archive. */
  file: string;
  line?: number;
  column?: number;
  pixel?: Point;
  offset?: number;
}

export interface Fix {
  title: string;
  /** Whether every author would want it. Otherwise it is a guess for a person to confirm. */
  certain: boolean;
  /** Each puts `text` in the place of the bytes from `start` up to `end`. Apply the last first. */
  edits: { file: string; start: number; end: number; text: string }[];
}

/** `details` is null where the game would resolve no map. */
export type Inspection = Report &
  (
    | { format: "coilbox"; details: Either<CoilboxMap, CoilboxGame> | null }
    | { format: "ironlark"; details: Either<IronlarkMap, IronlarkLevel> | null }
    | { format: "league"; details: LeagueMap | null }
  );

/** A key that only one of the two has can be read, and tells which it is. */
export type Either<A, B> = (A & { [Key in Exclude<keyof B, keyof A>]?: never }) | (B & { [Key in Exclude<keyof A, keyof B>]?: never });

export type Point = [x: number, y: number];
export type Vector = [x: number, y: number, z: number];

export interface CoilboxMap {
  id: string;
  title: string;
  description: string | null;
  game: { shortname: string; pinnedName?: string };
  /** Coilbox's own hash of how the map plays. */
  fingerprint: string;
  /** A hash of its files. */
  digest: string;
  size: { width: number; height: number };
  pixels: { width: number; height: number };
  files: { picture: string; provinces: string; heightmap?: string; surround?: { picture: string; heightmap?: string } };
  neededFiles: string[];
  heightScale: number | null;
  towns: boolean;
  factions: { id: string; name: string; color: string; aggression?: number; playable?: boolean; aiKey?: string; side?: string }[];
  playerFaction: string;
  locations: CoilboxLocation[];
  links: [from: string, to: string, kind: "border" | "crossing" | "road"][];
  blockedBorders: [string, string][];
  warpath: { start: string; goal: string; ranks: Record<string, number>; steps: [string, string][]; scenery: string[] } | null;
  models: { model: { file?: string; game?: string }; pos: Point; height?: number; rotation?: number; scale?: number }[];
  /** The terrain, and what a Conquest and a Warpath start with. */
  play: Record<string, unknown>;
}

export interface CoilboxLocation {
  id: string;
  name: string;
  pos: Point;
  owner: string;
  capital: boolean;
  difficulty: number;
  /** A province has these two, and a point has neither. */
  color?: string;
  outline?: Point[][];
  blurb?: string;
  kind?: string;
  scenario?: string;
  battle?: Record<string, unknown>;
}

/** A game archive, with the maps that it carries. */
export interface CoilboxGame {
  name: string;
  shortname: string;
  version: string;
  modtype: number;
  depend: string[];
  onlyOwnMaps: boolean;
  maps: Record<string, unknown>[];
  unreadable: string[];
  unlisted: Record<string, unknown>[];
  digest: null;
}

export interface Body {
  radius: number;
  height: number;
  step: number;
  slope: number;
}

/** A bare glTF file. */
export interface IronlarkLevel {
  geometry: string;
  colliders: { name: string; triangles: number }[];
  visualTriangles: number;
  lights: number;
  bounds: { min: Vector; max: Vector } | null;
  walkableArea: number | null;
  reachableArea: number | null;
  cellSize: number | null;
  body: Body | null;
  extensionsRequired: string[];
  isComplete: boolean;
  digest: string | null;
}

export interface IronlarkMap extends IronlarkLevel {
  id: string | null;
  version: string;
  description: string | null;
  spawnPoints: { position: Vector; yaw: number; groundBelow: number | null; insideCollider: string | null; fault: string | null }[];
  environment: { sunDirection: Vector; sunIlluminance: number; shadows: boolean };
}

export interface LeagueMap {
  container: Record<string, unknown> | null;
  materials: string[];
  controllers: Record<string, unknown>[];
  skins: Record<string, unknown>[];
  /** A summary of each file, by its name. */
  files: Record<string, Record<string, unknown>>;
  digest: string;
}

/** Coordinates are pixels from the top left. A province's number is its position in `colors`. */
export interface Trace {
  width: number;
  height: number;
  colors: string[];
  background: string | null;
  /** What the table says of each colour, where it has any. */
  ids?: (string | null)[];
  names?: (string | null)[];
  properties?: Record<string, string>[];
  /** A province that is not painted is null. */
  provinces: (Province | null)[];
  /** Each pair of neighbours, and the pixel sides that they share. */
  borders: [number, number][];
  borderLengths: number[];
  /** The first pixel and colour of each patch of unlisted paint. */
  unlisted: { x: number; y: number; color: string }[];
  unlistedPixels: number;
  softEdgePixels: number;
  speckPixels: number;
  notes: string[];
  leftOut: { index: number; id: string; name?: string | null; line?: number | null; reason: "listed-twice" | "background" | "not-painted" }[];
}

export interface Province {
  pixels: number;
  /** The place for a label. */
  anchor: Point;
  centroid: Point;
  bounds: [x: number, y: number, width: number, height: number];
  /** One ring for each piece, the largest first. */
  pieces: Point[][];
}
