// What the server answers. tools/server writes it.

export interface Parameter {
  name: string;
  /** As a file names it, such as "real" or "list of points". */
  type: string;
  accepts: "constant" | "anything" | "variable";
  /** Left out if the parameter must be given. */
  default?: string;
  note: string;
}

export interface Kind {
  name: string;
  builtIn: boolean;
  children: "none" | "one" | "some";
  category: string;
  sentence: string;
  note: string;
  parameters: Parameter[];
}

export interface Session {
  name: string;
  hasFile: boolean;
  /** Its path, as the command line has it. */
  trace: string | null;
  kinds: Kind[];
}

export interface Diagnostic {
  line: number;
  column: number;
  message: string;
}

export interface Report {
  errors: Diagnostic[];
  warnings: Diagnostic[];
}

/** The template, under `key`, of which a declaration is a row. */
export interface Origin {
  section: string;
  name: string;
  key: string;
}

export interface Check {
  report: Report;
  origins: Origin[];
  constants: Constant[];
}

/** A number of the file, by the name that `--const` takes. */
export interface Constant {
  name: string;
  value: string;
  line: number;
  column: number;
}

/** An expression, and the facts that it reads, also through derived values. */
export interface Formula {
  text: string;
  facts: string[];
}

export interface Fact {
  name: string;
  type: "flag" | "number" | "choice";
  start: string;
  options: string[];
  /** Set unless it is the agent's own. Only a scene can change it. */
  of_objects?: true;
  /** The library has declared it, such as "count(tree)". */
  implicit?: true;
  rate?: Formula;
  cap?: Formula;
}

export interface Derived {
  name: string;
  type: Fact["type"];
  is: Formula;
}

export interface Variable {
  name: string;
  type: string;
  channel: boolean;
}

/** A condition or an effect, and a fact that it is about. */
export interface Link {
  fact: string;
  text: string;
}

export interface Domain {
  facts: Fact[];
  derived: Derived[];
  variables: Variable[];
  actions: {
    name: string;
    cost: string;
    at?: string;
    reads: Link[];
    writes: Link[];
    expects: Link[];
  }[];
  timers: { name: string; when: Link[]; writes: Link[] }[];
  jobs: { name: string; at: string; reads: Link[]; when: Link[] }[];
  goals: { name: string; priority: string; reads: Link[]; when: Link[] }[];
}

/** Past 2^53 it is text. */
export type Count = number | string;

/** A wait is in seconds. */
export type Step =
  | { action: string; times: Count; target?: string }
  | { wait: number }
  | { repeat: Step[]; times: Count };

/** Derived values by their names, and rates and caps by those of their facts. */
export type FormulaValues = Record<"derived" | "rate" | "cap", Record<string, string>>;

export interface Verdict {
  goal: string;
  priority: number | null;
  verdict: string;
  condition?: string;
}

export interface Question {
  goal?: string;
  set: Record<string, string>;
  disable: string[];
}

export interface Plan {
  status: "found" | "unreachable" | "limit_reached";
  goal: string | null;
  cost: number | null;
  optimal: boolean;
  /** No plan costs less. */
  lower_bound: number | null;
  expanded: number;
  steps: Step[];
  /** When each step begins, in seconds, and then when the last ends. */
  starts: number[];
  /** For each step, the facts that it changes. */
  changes: Record<string, string>[];
  /** All at the start, and then for each step those that it changes. */
  formulas: FormulaValues[];
  goals: Verdict[];
  obstacles: { goal: string; text: string }[];
}

export interface PlayQuestion {
  /** Such as "8h". */
  time: string;
  constants: ReadonlyMap<string, string>;
  seed: number;
  /** It plans hastily, to answer soon. */
  draft: boolean;
}

/** Text if no double holds it, and null while there is no value. */
export type Amount = number | string | null;

export interface Milestone {
  kind: "goal" | "purchase" | "prestige";
  name: string;
  time: number | null;
}

/** One game, played from its start. Times are seconds. */
export interface Play {
  times: number[];
  /** It is false if the game took too much work to play to the end. */
  finished: boolean;
  /** The facts and derived values that are numbers and change, each with a value for each time. */
  curves: { name: string; values: Amount[] }[];
  /** Another seed would give another game. */
  luck: boolean;
  problems: string[];
  /** Purchases that are close together share one. */
  marks: (Milestone & { time: number; times: Count })[];
  /** Each goal that is met once, and the first of each purchase and prestige. */
  milestones: Milestone[];
  /** The longest between two purchases, and that after the last, which has no action. */
  waits: { from: number; seconds: number; action: string | null }[];
  /** The actions that were never done, and when each first could have been. */
  unused: { action: string; affordable: number | null }[];
  stuck?: { since: number; because: string };
}
