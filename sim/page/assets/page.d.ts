// What passes between the page, its worker and the engine. The Go types of the same names have these keys.

interface LabRequest {
  do: string;
  name?: string;
  value?: string;
  index?: number;
  on?: boolean;
  passing?: boolean;
}

interface Field {
  symbol: string;
  label: string;
  value: string;
  stops: number;
  place: number;
  problem: string;
}

interface Choice {
  labels: string[] | null;
  chosen: number;
}

interface Table {
  caption: string;
  columns: string[] | null;
  rows: string[][] | null;
}

interface Key {
  name: string;
  value: string;
  colour: string;
  outline: string;
  shown: boolean;
}

interface Axis {
  left: number;
  right: number;
  start: number;
  end: number;
}

/** How an answer is read as a number. */
interface Reading {
  text: string;
  isUnclear: boolean;
}

type Phase = "unable" | "ready" | "running" | "paused" | "ended" | "many" | "equations";

interface State {
  fields: Field[] | null;
  seed: string;
  seedProblem: string;
  changed: boolean;
  phase: Phase;
  progress: number;
  clock: string;
  summary: string;
  problem: string;
  remarks: string[] | null;
  digest: string;
  table: Table;
  overTime: boolean;
  readout: string;
  axis: Axis;
  speed: Choice;
  charts: Choice;
  colouring: Choice;
  equations: boolean;
  counts: boolean;
  chartKey: string;
  chartLegend: Key[] | null;
  dishLegend: Key[] | null;
}

/** The room and the colours that the engine draws with. Lengths are in the pixels of CSS, but for the dish. */
interface Look {
  chartWidth: number;
  chartHeight: number;
  dishPixels: number;
  scale: number;
  em: number;
  theme: Record<string, string>;
}

type ToWorker =
  | { kind: "start"; engine: string; model: string; look: Look; chart: OffscreenCanvas; dish?: OffscreenCanvas }
  | { kind: "look"; look: Look }
  | { kind: "request"; request: LabRequest }
  | { kind: "read"; id: string; text: string; question: string };

type FromWorker =
  | { kind: "state"; state: State; dishRatio: number }
  | { kind: "file"; name: string; text: string }
  | { kind: "reading"; id: string; reading: Reading }
  | { kind: "failure"; text: string };

/** What the engine offers to worker.js. */
interface Engine {
  request(json: string): void;
  readNumber(text: string, question: string): Reading;
  resume(): void;
}

/** This comes from Go's wasm_exec.js. */
declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}
