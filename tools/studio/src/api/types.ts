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
  hasTrace: boolean;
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
  actions: { name: string; cost: string; reads: Link[]; writes: Link[] }[];
  goals: { name: string; priority: string; reads: Link[]; when: Link[] }[];
}

/** A wait is in seconds. */
export type Step =
  | { action: string; times: number; target?: string }
  | { wait: number }
  | { repeat: Step[]; times: number };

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
  /** For each step, the facts that it changes. */
  changes: Record<string, string>[];
  /** All at the start, and then for each step those that it changes. */
  formulas: FormulaValues[];
  goals: Verdict[];
  obstacles: { goal: string; text: string }[];
}
