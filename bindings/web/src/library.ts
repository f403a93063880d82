// All of the package but `init`, whose default differs from one entry point to the next.

export { Agent, type AgentInfo, type Quote } from "./agents/agent.js";
export { AgentType, type AgentTypeOptions } from "./agents/agent-type.js";
export type { Binding, CheckResult } from "./agents/bindings.js";
export { Context, type Strike } from "./agents/context.js";
export type { Goal, Order, Share } from "./agents/orders.js";
export type { Feeds, Memory, Sensor, Sight, SquadMember } from "./agents/senses.js";
export type { Shape } from "./agents/shapes.js";
export { BigNumber, type BigSource } from "./big-number.js";
export { type AgentOptions, type Budget, Crowd, type Frame } from "./crowd/crowd.js";
export type { CrowdOptions, Level } from "./crowd/crowd-options.js";
export { AgentEvent } from "./crowd/events.js";
export { Group } from "./crowd/group.js";
export { type Figure, type Sighting, Squad, type SquadOrder } from "./crowd/squad.js";
export type { Summary } from "./crowd/summary.js";
export type { Content } from "./domain/content-text.js";
export { type Declaration, Domain, type DomainOptions } from "./domain/domain.js";
export type { Parameter, Parameters } from "./domain/parameters.js";
export {
  type Behavior,
  type BehaviorContext,
  type Condition,
  type Progress,
  Registry,
  type RegistryOptions,
} from "./domain/registry.js";
export { GoapError } from "./error.js";
export { type Plan, Planner } from "./planning/planner.js";
export type { Request } from "./planning/request.js";
export { Scene, type SceneObject, type SceneOptions } from "./planning/scene.js";
export { type Step, stepsText } from "./planning/steps.js";
export type { Conditions, Entity, Target, Value, ValueType, Vec3, Whole } from "./types.js";
export type {
  Axes,
  EventKind,
  IdKind,
  Mode,
  MoveStatus,
  PlanStatus,
  Reason,
  ShapeKind,
  SquadAnswer,
  Status,
} from "./wasm/declarations.js";
export type { WasmSource } from "./wasm/init.js";
export type { Area, Entities, Move, Mover, Terrain } from "./world/host.js";
export { JobBoard } from "./world/job-board.js";
export { Objects, type ObjectsOptions } from "./world/objects.js";
export type { Tags } from "./world/tags.js";
export { type Body, type Neighbor, type Search, World, type WorldOptions } from "./world/world.js";
