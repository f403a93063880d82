import * as check from "../convert/arguments.js";
import { Domain } from "../domain/domain.js";
import { Callee } from "../wasm/callbacks.js";
import { ask, loadLines } from "../wasm/calls.js";
import * as c from "../wasm/declarations.js";
import { wasm } from "../wasm/module.js";
import { Resource } from "../wasm/resource.js";
import { scoped } from "../wasm/scratch.js";
import { store, storeAll } from "../wasm/structs.js";
import { JobBoard } from "../world/job-board.js";
import { Objects } from "../world/objects.js";
import { World } from "../world/world.js";
import { type Binding, binding } from "./bindings.js";
import { Context } from "./context.js";
import * as senses from "./senses.js";

/** Times are seconds. */
export interface AgentTypeOptions {
  /** By which crowds and their saves know it. By default "agent". */
  name?: string;
  /** The game's code for the domain's actions, by their names. */
  actions?: Readonly<Record<string, Binding>>;
  /**
   * The tree, machine or registered behavior that an agent runs, or one for each level of detail.
   * By default it pursues the most urgent goal, and runs `idle` while there is none.
   */
  root?: string | readonly string[];
  idle?: string;

  /** Needed by sights, squads, and bindings with `tags`, `enemies` or `reserve`. */
  world?: World;
  /** Needed by a domain that has kinds. Their world is then the type's. */
  objects?: Objects;
  /** The board from which its agents take shares of jobs. */
  jobs?: JobBoard;
  /** World units a second. By default 1. */
  speed?: number;

  /** Runs at the start of each of the agent's frames. */
  sense?(context: Context): void;
  /** The facts that the game owns. Online, no effect changes them. */
  sensed?: string | readonly string[];
  sensors?: readonly senses.Sensor[];
  sights?: readonly senses.Sight[];
  memory?: senses.Memory;
  squadMember?: senses.SquadMember;

  /** For every search. By default "best". */
  mode?: c.Mode;
  /** The budget of one search. By default 4,000,000. */
  expansions?: number;
  /** By how much a priority must exceed the current goal's to interrupt it. */
  margin?: number;
  /** How soon a check runs again. By default 1. */
  checkRetry?: number;
  /** The wait after an action's second failure. By default 1. */
  backOffFirst?: number;
  /** It doubles up to this. By default 60. */
  backOffMax?: number;
  /** How fast failures are forgiven. By default 120. */
  backOffHalfLife?: number;
  /** How long an action may wait for what it `expects`, if no timer brings that. By default 10. */
  backOffExpects?: number;
}

function checked(options: AgentTypeOptions) {
  return check.options({
    name: check.text,
    actions: check.entriesOf(binding),
    root: check.commaList,
    idle: check.text,
    world: check.instanceOf(World),
    objects: check.instanceOf(Objects),
    jobs: check.instanceOf(JobBoard),
    speed: check.amount,
    sense: check.callback<AgentTypeOptions["sense"]>(),
    sensed: check.commaList,
    sensors: check.listOf(senses.sensor),
    sights: check.listOf(senses.sight),
    memory: senses.memory,
    squadMember: senses.squadMember,
    mode: check.oneOf(c.Mode),
    expansions: check.limit,
    margin: check.notNegative,
    checkRetry: check.span,
    backOffFirst: check.span,
    backOffMax: check.span,
    backOffHalfLife: check.span,
    backOffExpects: check.span,
  })(options, "options");
}

/** What all agents of one kind have in common: a domain, and the game's code for it. */
export class AgentType extends Resource {
  readonly name: string;

  constructor(
    readonly domain: Domain,
    options: AgentTypeOptions = {},
  ) {
    super();
    const { handle } = check.instanceOf(Domain)(domain, "the domain");
    const { actions = [], sensors = [], sights = [], sense, ...given } = checked(options);
    const callee = new Callee({
      goap_agent_type_options_sense: sense && ((context) => sense(new Context(context))),
    });
    scoped(() => {
      const raw = store(c.goap_agent_type_options, {
        ...given,
        domain: handle,
        world: given.world?.handle,
        objects: given.objects?.handle,
        jobs: given.jobs?.handle,
        actionCount: actions.length,
        actions: storeAll(
          c.goap_binding,
          actions.map(([action, [fields]]) => ({ ...fields, action })),
        ),
        sensorCount: sensors.length,
        sensors: storeAll(
          c.goap_sensor,
          sensors.map(([fields]) => fields),
        ),
        sightCount: sights.length,
        sights: storeAll(c.goap_sight, sights),
        memory: given.memory && store(c.goap_memory, given.memory),
        squadMember: given.squadMember && store(c.goap_squad_member, given.squadMember),
        user: callee.user,
        sense: callee.pointer("goap_agent_type_options_sense"),
      });
      this.create(wasm.goap_agent_type_create, raw);
    });
    this.name = given.name ?? "agent";
    this.keep(domain, given.world, given.objects, given.jobs, callee);
    this.keep(...actions.map(([, [, each]]) => each), ...sensors.map(([, each]) => each));
  }

  /** A line for each action that is probably not set up as it was meant to be. */
  get warnings(): string[] {
    return ask(loadLines, wasm.goap_agent_type_warnings, this.handle);
  }
}
