// The shapes of the files in a report's data/ folder, which the Rust side of the reporter writes.

interface Window {
  hapscopeData(name: string, value: unknown): void;
}

interface Pieces {
  index: RunIndex;
  coverage: CoverageTables & { measures: Measure[] };
  source: SourceFile;
  graph: Diagram;
  steps: StepRow[];
  trees: PackedTrees;
}

/** A part of the page that the script draws. */
interface View {
  /** Called with the numbers of the address whenever it changes. */
  show?(numbers: number[]): void | Promise<void>;
  keys?: Record<string, () => void>;
}

interface RunIndex {
  total: number;
  stepsPerFile: number;
  treesPerFile: number;
  files: string[];
  pages: string[];
  states: { page: number; picture: string | null; pictureOf: number | null; tree: number | null }[];
  /** The steps that brought new lines, a new state or a fault. */
  marks: { coverage: number[]; states: number[]; faults: number[] };
}

interface ChartData {
  series: { name: string; colour: number; points: [step: number, value: number][] }[];
  lastStep: number;
  unit: string;
  /** Where the plot starts and ends, as parts of the drawing's width. */
  edges: [number, number];
}

interface Share {
  covered: number;
  total: number;
}

interface Place {
  path: string;
  line: number;
  /** The index of its file, if the report has its source. */
  file?: number;
}

type CoverageTables = Record<'modules' | 'files' | 'classes' | 'functions', CoverageRow[]>;

type Measure = 'lines' | 'blocks' | 'branches' | 'functions';

interface CoverageRow {
  name: string;
  /** A file's folder, or the file of a class or function. */
  within: string;
  module?: string;
  file?: number;
  line?: number;
  step?: number;
  lines: Share;
  blocks: Share;
  branches: Share;
  functions: Share;
}

interface SourceFile {
  text: string;
  lines: [number, SourceLine][];
}

interface SourceLine {
  /** How many tests reached it, and the names of the first few. */
  tests?: [number, string[]];
  hits?: number;
  step?: number;
  untaken?: string[];
  faults?: number[];
  /** The columns, from 1, of what never ran in a line that did: the first, and that after the last. */
  cold?: [number, number][];
  unmeasured?: string[];
  /** Why the stretch that starts here never ran. */
  why?: Barrier;
}

interface Barrier {
  kind: string;
  name: string;
  arm?: string;
  place?: Place;
}

interface Diagram {
  nodes: GraphNode[];
  edges: GraphEdge[];
  layout: Layout;
  /** How many nodes were left out. */
  more: number;
}

interface Layout {
  node: [number, number];
  centres: [number, number][];
  /** By edge; empty for one that leads nowhere else. */
  paths: string[];
}

interface GraphNode {
  name: string;
  /** What a search finds it by, beside its name. */
  words: string;
  state?: number;
  ability?: string;
  step?: number;
  picture?: string;
  place?: Place;
  states: number;
  visits: number;
  faults: number[];
}

interface GraphEdge {
  from: number;
  to: number;
  known: 'seen' | 'shared' | 'static' | 'dynamic';
  calls?: Place[];
  actions: GraphAction[];
  more: number;
  returns: boolean;
}

interface Action {
  event: string;
  direction?: string;
  detail?: string;
  target?: string;
  parameters?: string;
  place?: Place;
  ms: number;
  took: number;
}

interface GraphAction extends Action {
  step: number;
  count: number;
  state: number;
  lines: number;
}

type Bounds = [left: number, top: number, right: number, bottom: number];

interface StepRow extends Action {
  /** The touched component's index in the tree before the step, and its bounds. */
  component?: number;
  bounds?: Bounds;
  /** Where the finger went down, and where it came up if elsewhere. */
  path?: number[];
  state?: number;
  newState?: boolean;
  picture?: string;
  /** The other step at which its picture was taken. */
  pictureOf?: number;
  startsApp?: boolean;
  /** Its reason, trouble and findings in Chinese, by their English. */
  chinese?: Record<string, string>;
  tree?: number;
  lines?: [file: number, lines: number[]][];
  why: string;
  scores?: [string, number][];
  candidates?: number;
  faults?: number[];
  findings?: string[];
  gaps?: string[];
  logs?: [level: string, tag: string, message: string][];
  logsLeftOut?: boolean;
  trouble?: string;
  restless?: boolean;
}

interface Look {
  type: string;
  id?: string;
  text?: string;
  hint?: string;
  flags?: string[];
  place?: Place;
}

interface PackedTrees {
  looks: Look[];
  /** Each node is six numbers: its look, its depth and its bounds. */
  trees: { width: number; height: number; nodes: number[] }[];
}

interface TreeNode extends Look {
  depth: number;
  bounds: Bounds;
}

/** The screen after a step, drawn as truly as the report's data allows. */
interface DrawnScreen {
  screen: Element;
  tree?: Tree;
  /** The tree is that of the state's first screen, since the step's own was left out. */
  isOfState: boolean;
  /** Where the app was. */
  where?: Node | string;
  /** How it was drawn, if it is not a picture of this very screen. */
  note?: string;
}

interface Tree {
  width: number;
  height: number;
  nodes: TreeNode[];
}
