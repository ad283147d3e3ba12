// The shapes of the viewer's data, for the type checker alone. write/data.rs makes it.

/**
 * @typedef {[number, number]} Point
 * @typedef {[left: number, top: number, right: number, bottom: number]} Box
 * @typedef {{color: string, width: number, dash: Point | null}} Stroke
 * @typedef {{corners: Point[], radius: number, fill: string, edge: Stroke}} Shape
 * @typedef {{kind: string, id?: string | number}} Subject The entry of a manifest that something stands for.
 * @typedef {{rings: Point[][], fill: string | null, tip: string[], subject: Subject}} Area
 * @typedef {{at: Point, facing: Point, tip: string[], subject: Subject | null}} Marker
 * @typedef {{at: Point, wraps: string[][], major: boolean, home: {area: number, heart: Point} | null}} Label
 * @typedef {{rows: Point[][], decimals: number}} Heights
 * @typedef {{kind: "raster", url: string, corners: [Point, Point], crisp: boolean, rows: Point[][],
 *   tips: string[][], heights: Heights | null, image: HTMLImageElement}} Raster
 * @typedef {{kind: "areas", areas: Area[], shapes: string}} Areas
 * @typedef {{kind: "lines", strokes: Stroke[], lines: Point[][]}} Lines
 * @typedef {{kind: "markers", symbol: Shape, markers: Marker[]}} Markers
 * @typedef {Raster | Areas | Lines | Markers | {kind: "labels", labels: Label[]}} Item
 * @typedef {{name: string, shown: boolean, states: number, items: Item[]}} Layer
 * @typedef {{at: Point, size: Point, square: Point | null}} PixelPlace
 * @typedef {{place: string, label: string | null, at: Point | null, pixel: PixelPlace | null}} Stop
 * @typedef {{heading: string, color: string, message: string, help: string, place: string, excerpt: string[] | null,
 *   id: string | null, fixes: string[], spots: Point[], stops: Stop[], leftOut: number}} Note
 * @typedef {{side: number, inASheet: number, sheets: string[]}} Closeups
 * @typedef {{size: Point, origin: Point, scale: Point, pixels: Point | null,
 *   axes: {names: string[], unit: string, negated: boolean}}} Frame
 * @typedef {{title: string, facts: string[], verdict: [text: string, color: string], stale: string | null,
 *   remarks: string[], frame: Frame | null, layers: Layer[], state: number,
 *   states: {number: number, facts: string[]}[], legend: [label: string, svg: string][], notes: Note[],
 *   rest: string | null, closeups: Closeups[]}} Drawing
 * @typedef {{parts: Record<string, any>, drawing: any}} Data A drawing with keys in the place of its large parts.
 * @typedef {{items: Item[], notes: Note[], areas: Area[], chosen?: Note, closeup?: Closeup}} Scene What is switched
 *   on, and the areas that names belong to.
 * @typedef {{tip: string[], rings?: Point[][], at?: Point, subject?: Subject | null}} Hit
 * @typedef {{move(pixel: Point): void, end(pixel: Point): void, cancel(): void}} Drag
 * @typedef {{click(pixel: Point, event: MouseEvent | KeyboardEvent): void,
 *   drag?(pixel: Point, event: MouseEvent): Drag | undefined, hover?(pixel: Point | undefined, hit?: Hit): void,
 *   paint?(pen: CanvasRenderingContext2D, view: View, space: Space): void, isBrief?: boolean}} Tool What pointing does
 *   besides panning. With one that `isBrief`, tips are short.
 */
