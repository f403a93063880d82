import { Context, type Strike, strikeHandler } from "../agents/context.js";
import * as check from "../convert/arguments.js";
import { loadValue, writeValue } from "../convert/values.js";
import { Callee } from "../wasm/callbacks.js";
import { call } from "../wasm/calls.js";
import * as c from "../wasm/declarations.js";
import { wasm } from "../wasm/module.js";
import { Resource } from "../wasm/resource.js";
import { loadU32, scoped, writeWhole } from "../wasm/scratch.js";
import { store, storeAll } from "../wasm/structs.js";
import { World } from "../world/world.js";
import { type CheckedParameter, type Parameters, parameter, type ValuesOf } from "./parameters.js";

export interface RegistryOptions {
  /** It starts with the stock behaviors, unless this is false. */
  stock?: boolean;
  /** For those that look for entities or test the terrain. */
  world?: World;
  /** For `attack`. */
  strike?: Strike;
}

/**
 * "running" asks for an update in the next frame, and `until` for one at exactly that time of the
 * agent's clock. "watching" waits until a value changes, a message comes or the game wakes it.
 */
export type Progress =
  "success" | "failure" | "running" | "watching" | { until: number; watching?: boolean };

export type BehaviorContext<P extends Parameters, S extends Parameters> = Context & {
  readonly arguments: ValuesOf<P>;
  /** What this run remembers. It lives in the agent, and is saved. */
  readonly state: ValuesOf<S>;
};

/** A run is one start, updates, and exactly one stop. Restoring calls neither start nor stop. */
export interface Behavior<P extends Parameters = Parameters, S extends Parameters = Parameters> {
  parameters?: P;
  /** Flags, numbers, points and entities, with their starts. */
  state?: S;
  start?(context: BehaviorContext<P, S>): void;
  update(context: BehaviorContext<P, S>): Progress;
  stop?(context: BehaviorContext<P, S>, reason: c.Reason): void;
}

/** A node that only answers a question, and changes nothing. */
export interface Condition<P extends Parameters = Parameters> {
  parameters?: P;
  test(context: Context & { readonly arguments: ValuesOf<P> }): boolean;
}

type Declarations = [string, CheckedParameter][];
type Code = (context: Context, reason?: c.Reason) => unknown;

const declarations = check.entriesOf(parameter);
const code = check.callback<Code>();
const progressName = check.oneOf({
  success: c.GOAP_SUCCESS,
  failure: c.GOAP_FAILURE,
  running: c.GOAP_RUNNING,
  watching: c.GOAP_WATCHING,
});
const timedProgress = check.options({ until: check.microseconds, watching: check.flag }, "until");

function valuesAt(address: number, declared: Declarations) {
  return Object.fromEntries(
    declared.map(([name], i) => [name, loadValue(address + i * c.goap_value.bytes)]),
  );
}

/** Calls the game's code with the arguments and the state, and then writes the state back. */
function runner(name: string, parameters: Declarations, fields: Declarations) {
  const checkState = check.options(
    Object.fromEntries(fields.map(([key]) => [key, check.anything])),
  );
  const label = `the state of "${name}"`;
  return (body: Code, address: number, reason?: c.Reason) => {
    const stateAddress = loadU32(address + c.goap_context.at.state);
    const state = valuesAt(stateAddress, fields);
    const given = valuesAt(loadU32(address + c.goap_context.at.arguments), parameters);
    const context = Object.assign(new Context(address), { arguments: given, state });
    const result = body(context, reason);
    const after = checkState(context.state, label);
    fields.forEach(([key, { type }], i) => {
      writeValue(stateAddress + i * c.goap_value.bytes, type, after[key], `${key} in ${label}`);
    });
    return result;
  };
}

/** The behaviors that a domain's trees, machines and actions can name. */
export class Registry extends Resource {
  constructor(options: RegistryOptions = {}) {
    super();
    const given = check.options({
      stock: check.flag,
      world: check.instanceOf(World),
      strike: check.callback<Strike>(),
    })(options, "options");
    const callee = new Callee({ goap_strike: strikeHandler(given.strike) });
    scoped(() => {
      const raw = store(c.goap_registry_options, {
        flags: check.bitIf(given.stock ?? true, c.GOAP_STOCK),
        world: given.world?.handle,
        user: callee.user,
        strike: callee.pointer("goap_strike"),
      });
      this.create(wasm.goap_registry_create, raw);
    });
    this.keep(given.world, callee);
  }

  add<const P extends Parameters, const S extends Parameters>(
    name: string,
    behavior: Behavior<P, S>,
  ): this {
    const {
      parameters = [],
      state = [],
      start,
      update,
      stop,
    } = check.options(
      { parameters: declarations, state: declarations, start: code, update: code, stop: code },
      "update",
    )(behavior, check.text(name, "the name"));
    const run = runner(name, parameters, state);
    const label = `the result of ${name}.update`;
    // A run's first update directly follows its start, and is the first that can fail it.
    let startThrew = false;
    const callee = new Callee({
      goap_behavior_options_start(context) {
        startThrew = true;
        if (start) run(start, context);
        startThrew = false;
      },
      goap_behavior_options_update(context, wake) {
        if (startThrew) {
          startThrew = false;
          return c.GOAP_FAILURE;
        }
        const progress = run(update, context);
        if (typeof progress !== "object") return progressName(progress, label);
        const { until, watching } = timedProgress(progress, label);
        writeWhole(wake, until);
        return watching ? c.GOAP_WATCHING : c.GOAP_RUNNING_UNTIL;
      },
      goap_behavior_options_stop(context) {
        startThrew = false;
        if (stop)
          run(stop, context, check.nameOf(c.Reason, loadU32(context + c.goap_context.at.reason)));
      },
    });
    return this.#register(name, 0, callee, parameters, state);
  }

  addCondition<const P extends Parameters>(name: string, condition: Condition<P>): this {
    const { parameters = [], test } = check.options(
      { parameters: declarations, test: code },
      "test",
    )(condition, check.text(name, "the name"));
    const run = runner(name, parameters, []);
    const callee = new Callee({
      goap_behavior_options_update: (context) =>
        check.flag(run(test, context), `the result of ${name}.test`)
          ? c.GOAP_SUCCESS
          : c.GOAP_FAILURE,
    });
    return this.#register(name, c.GOAP_CONDITION, callee, parameters, []);
  }

  #register(
    name: string,
    flags: number,
    callee: Callee,
    parameters: Declarations,
    state: Declarations,
  ): this {
    scoped(() => {
      const raw = store(c.goap_behavior_options, {
        name,
        flags,
        parameterCount: parameters.length,
        parameters: storeAll(
          c.goap_parameter,
          parameters.map(([name, { flags, value }]) => ({ name, flags, defaultValue: value })),
        ),
        stateCount: state.length,
        state: storeAll(
          c.goap_named,
          state.map(([name, { value }]) => ({ name, value })),
        ),
        user: callee.user,
        start: callee.pointer("goap_behavior_options_start"),
        update: callee.pointer("goap_behavior_options_update"),
        stop: callee.pointer("goap_behavior_options_stop"),
      });
      call(wasm.goap_registry_add, this.handle, raw);
    });
    this.keep(callee);
    return this;
  }
}
