import * as check from "../convert/arguments.js";
import { VALUE_TYPES } from "../convert/values.js";
import { type Plan, Planner } from "../planning/planner.js";
import { type Request, storeRequest } from "../planning/request.js";
import type { Value, ValueType } from "../types.js";
import { ask, call, callUnless, loadLines } from "../wasm/calls.js";
import * as c from "../wasm/declarations.js";
import { bytes, wasm } from "../wasm/module.js";
import { Resource } from "../wasm/resource.js";
import { loadF64, loadTextAt, loadU32, reserve, scoped, storeBytes } from "../wasm/scratch.js";
import { store } from "../wasm/structs.js";
import { type Content, contentText } from "./content-text.js";
import { Names, named } from "./names.js";
import { Registry } from "./registry.js";

export interface DomainOptions {
  /** What messages call the file. By default "domain". */
  name?: string;
  /** Has the behaviors that it names. Without it, a domain that names any serves only to plan. */
  registry?: Registry;
  /** Leaves the goals to `prepare`. */
  prepareLater?: boolean;
  /** From `saveTables`, in place of preparing. Stale ones are prepared again, with a warning. */
  tables?: Uint8Array;
  /** For the tables of all goals. By default 4 MiB. */
  tableBytes?: number;
  /** For making them, in units of about a microsecond. By default 50,000. */
  effort?: number;
}

/** What a domain says of one of its names. */
export interface Declaration {
  name: string;
  note: string;
  /** Of a fact, a variable or a derived value. */
  type: ValueType | undefined;
  start: Value | undefined;
  min: Value | undefined;
  max: Value | undefined;
  /** The options of a choice. */
  oneOf: string[];
  /** That of the objects that have the fact, or that the action or job is `at`. */
  kind: string | undefined;
  shared: boolean;
  /** The variable is a channel. */
  channel: boolean;
  /** The goal is a milestone. */
  once: boolean;
  /** The library has declared the fact, such as "count(tree)". */
  implicit: boolean;
}

/** Facts, actions, goals, trees and machines, checked and prepared for planning. */
export class Domain extends Resource {
  /** @internal */
  readonly ids: Names;
  #planner: Planner | undefined;

  /** Throws an error that has each mistake in the content, with its line and column. */
  constructor(content: Content, options: DomainOptions = {}) {
    super();
    const given = check.options({
      name: check.text,
      registry: check.instanceOf(Registry),
      prepareLater: check.flag,
      tables: check.instanceOf(Uint8Array),
      tableBytes: check.orZero(check.count),
      effort: check.orZero(check.count),
    })(options, "options");
    scoped(() => {
      const raw = store(c.goap_domain_options, {
        ...given,
        flags: check.bitIf(given.prepareLater, c.GOAP_PREPARE_LATER),
        text: contentText(content, given.name ?? "domain"),
        registry: given.registry?.handle,
        tables: given.tables && storeBytes(given.tables),
        tablesSize: given.tables?.length,
      });
      this.create(wasm.goap_domain_create, raw);
    });
    this.keep(given.registry);
    this.ids = new Names(this.handle);
  }

  /** What is probably a mistake. */
  get warnings(): string[] {
    return ask(loadLines, wasm.goap_domain_warnings, this.handle);
  }

  /** In the order of declaration. Channels count as variables. */
  names(kind: c.IdKind): string[] {
    return this.ids.all(check.oneOf(c.IdKind)(kind, "the kind")).map((each) => each.name);
  }

  describe(kind: c.IdKind, name: string): Declaration {
    const declared = this.ids.find(check.oneOf(c.IdKind)(kind, "the kind"), name);
    const { flags, type } = declared;
    const start = named(declared, declared.start);
    return {
      name: declared.name,
      note: declared.note,
      type: type === c.GOAP_NONE ? undefined : check.nameOf(VALUE_TYPES, type),
      start,
      min: declared.min,
      max: declared.max,
      oneOf: [...((declared.oneOf ?? []) as string[])],
      kind: this.ids.nameOf(declared.kind),
      shared: (flags & c.GOAP_SHARED) !== 0,
      channel: (flags & c.GOAP_CHANNEL) !== 0,
      once: (flags & c.GOAP_ONCE) !== 0,
      implicit: (flags & c.GOAP_IMPLICIT) !== 0,
    };
  }

  /** Searches to the end. A `Planner` can search in slices. */
  plan(request: Request): Plan {
    this.#planner ??= new Planner(this);
    return this.#planner.find(request);
  }

  /**
   * Says why the request has the plan that it has, or none. Without a goal, it says which an agent
   * would take up. With an action, it says what that saves the plan, or why it is not used.
   */
  explain(request: Request = {}, action?: string): string {
    const id = action === undefined ? 0 : this.ids.find(c.GOAP_ACTION, action).id;
    return scoped(() =>
      ask(loadTextAt, wasm.goap_domain_explain, this.handle, storeRequest(this, request), id),
    );
  }

  /** Goes on preparing for about so many microseconds. Gives the progress, which ends at 1. */
  prepare(effort?: number): number {
    const most = effort === undefined ? 0n : check.limit(effort, "effort");
    return ask(loadF64, wasm.goap_domain_prepare, this.handle, most);
  }

  /** For the option `tables`. They are the same on every platform. */
  saveTables(): Uint8Array {
    return scoped(() => {
      const count = reserve(4);
      callUnless(c.GOAP_SHORT_BUFFER, wasm.goap_domain_save_tables, this.handle, 0, 0, count);
      const size = loadU32(count);
      const tables = reserve(size);
      call(wasm.goap_domain_save_tables, this.handle, tables, size, count);
      return bytes.slice(tables, tables + size);
    });
  }

  override dispose(): void {
    this.#planner?.dispose();
    this.#planner = undefined;
    super.dispose();
  }
}
