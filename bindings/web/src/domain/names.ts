import * as check from "../convert/arguments.js";
import { loadValue, writeValue } from "../convert/values.js";
import { GoapError } from "../error.js";
import type { Value } from "../types.js";
import { ask, attempt, call, errorOf } from "../wasm/calls.js";
import * as c from "../wasm/declarations.js";
import { wasm } from "../wasm/module.js";
import { loadU32, reserve, scoped, storeText } from "../wasm/scratch.js";
import { type Loaded, load, store } from "../wasm/structs.js";

/** One thing that a domain declares. */
export type Declared = Loaded<typeof c.goap_info> & { id: number; label: string };

/** Facts, variables and derived values share one set of names. */
const READABLE = [c.GOAP_FACT, c.GOAP_DERIVED, c.GOAP_VARIABLE];

const kindOf = (id: number): number => id >>> 24;

/** Turns a domain's names into ids and back, and asks the library only once for each. */
export class Names {
  readonly #byId = new Map<number, Declared>();
  /** By kind. That of 0 is for `readable`. */
  readonly #byName = Array.from({ length: c.GOAP_JOB + 1 }, () => new Map<string, Declared>());

  constructor(private readonly domain: bigint) {}

  describe(id: number): Declared {
    let declared = this.#byId.get(id);
    if (declared) return declared;
    declared = scoped(() => {
      const address = store(c.goap_info);
      call(wasm.goap_domain_describe, this.domain, id, address);
      const info = load(c.goap_info, address);
      return { ...info, id, label: `the value of "${info.name}"` };
    });
    // There is no end to orders.
    if (kindOf(id) <= c.GOAP_JOB) this.#byId.set(id, declared);
    return declared;
  }

  /** Undefined for the id 0. */
  nameOf(id: number): string | undefined {
    return id === 0 ? undefined : this.describe(id).name;
  }

  all(kind: number): Declared[] {
    const length = ask(loadU32, wasm.goap_domain_count, this.domain, kind);
    return Array.from({ length }, (_, index) => this.at(kind, index));
  }

  at(kind: number, index: number): Declared {
    return this.describe((kind << 24) | index);
  }

  find(kind: number, name: string): Declared {
    return this.#byName[kind]?.get(name) ?? this.#search(kind, [kind], name);
  }

  readable(name: string): Declared {
    return this.#byName[0]?.get(name) ?? this.#search(0, READABLE, name);
  }

  /** A fact or a variable. */
  writable(name: string): Declared {
    const declared = this.readable(name);
    if (kindOf(declared.id) !== c.GOAP_DERIVED) return declared;
    throw new GoapError("bad_argument", `"${name}" is a derived value, and cannot be set`);
  }

  #search(cache: number, kinds: number[], name: string): Declared {
    return scoped(() => {
      const text = storeText(check.text(name, "the name"));
      const id = reserve(4);
      const errors: GoapError[] = [];
      for (const kind of kinds) {
        const status = attempt(wasm.goap_domain_find, this.domain, kind, text, id);
        if (status === c.GOAP_OK) {
          const declared = this.describe(loadU32(id));
          this.#byName[cache]?.set(name, declared);
          return declared;
        }
        errors.push(errorOf(status));
      }
      throw errors.find((error) => error.message.includes("did you mean")) ?? errors[0];
    });
  }
}

/** Gives a choice as its option's name. */
export function named(declared: Declared, value: Value | undefined): Value | undefined {
  const isChoice = declared.type === c.GOAP_CHOICE && typeof value === "number";
  return isChoice ? (declared.oneOf as string[])[value] : value;
}

export function optionIndex(declared: Declared, value: unknown): number {
  const options = declared.oneOf as string[];
  const index = options.indexOf(check.text(value, declared.label).normalize());
  if (index < 0) throw check.unknownName("option", value as string, `"${declared.name}"`, options);
  return index;
}

export function writeDeclared(address: number, declared: Declared, value: unknown): void {
  const { type, label } = declared;
  writeValue(address, type, type === c.GOAP_CHOICE ? optionIndex(declared, value) : value, label);
}

export const loaderOf = (declared: Declared) => (address: number) =>
  named(declared, loadValue(address));
