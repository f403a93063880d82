// From goap.h, by bindings/generator/generate.py. Edit the header, and run that again.

export const GOAP_VERSION = 10000;
export const GOAP_ZERO = -1073741824;
export const GOAP_OK = 0;
export const GOAP_BAD_HANDLE = 1;
export const GOAP_BAD_ARGUMENT = 2;
export const GOAP_BAD_CONTENT = 3;
export const GOAP_NOT_FOUND = 4;
export const GOAP_SHORT_BUFFER = 5;
export const GOAP_REFUSED = 6;
export const GOAP_BUSY = 7;
export const GOAP_LOOP = 8;
export const GOAP_BROKEN = 9;
export const GOAP_FILE_ERROR = 10;
export const GOAP_NO_BODY = 11;
export const Status = {
  ok: 0,
  /** It is null, destroyed, of another kind or of another instance. */
  bad_handle: 1,
  /** A null pointer, a wrong size, or a number that means nothing. */
  bad_argument: 2,
  /** A domain, an expression or a save has errors, one to a line. */
  bad_content: 3,
  /** There is no such name, file, entity or order. */
  not_found: 4,
  short_buffer: 5,
  /** The call is sound, but the value does not fit or the needs do not hold. */
  refused: 6,
  /** It cannot be done from this callback. */
  busy: 7,
  /** The time has passed, but a loop that takes no time had to be set aside. */
  loop: 8,
  /** Memory ran out, or a callback threw. The instance can only be closed. */
  broken: 9,
  /** A save file cannot be read or written. */
  file_error: 10,
  /** The time has passed, but an agent lacked the entity or world it needed. */
  no_body: 11,
} as const;
export type Status = keyof typeof Status;
export const GOAP_SECOND = 1000000n;
export const GOAP_NEVER = 2305843009213693953n;
export const GOAP_NONE = 0;
export const GOAP_FLAG = 1;
export const GOAP_CHOICE = 2;
export const GOAP_WHOLE = 3;
export const GOAP_REAL = 4;
export const GOAP_TEXT = 5;
export const GOAP_POINT = 6;
export const GOAP_ENTITY = 7;
export const GOAP_BIG = 8;
export const GOAP_LIST = 16;
export const GOAP_FACT = 1;
export const GOAP_VARIABLE = 2;
export const GOAP_ACTION = 3;
export const GOAP_GOAL = 4;
export const GOAP_TIMER = 5;
export const GOAP_MOOD = 6;
export const GOAP_DERIVED = 7;
export const GOAP_KIND = 8;
export const GOAP_JOB = 9;
export const IdKind = {
  fact: 1,
  variable: 2,
  action: 3,
  goal: 4,
  timer: 5,
  mood: 6,
  derived: 7,
  /** A kind of object, such as a tree or a pile. */
  kind: 8,
  job: 9,
} as const;
export type IdKind = keyof typeof IdKind;
export const GOAP_SHARED = 1;
export const GOAP_CLAMP = 2;
export const GOAP_CHANNEL = 4;
export const GOAP_COMMITTED = 8;
export const GOAP_ONLINE_ONLY = 16;
export const GOAP_REQUIRED = 32;
export const GOAP_TARGET = 64;
export const GOAP_FINAL = 128;
export const GOAP_CONDITION = 256;
export const GOAP_STOCK = 512;
export const GOAP_REPORTED = 1024;
export const GOAP_RESERVE = 2048;
export const GOAP_DRAWS = 4096;
export const GOAP_OFFLINE = 8192;
export const GOAP_OFFLINE_EVENTS = 16384;
export const GOAP_REFILLS = 32768;
export const GOAP_PREPARE_LATER = 65536;
export const GOAP_RESETS = 131072;
export const GOAP_ONCE = 262144;
export const GOAP_LEAST_TIME = 524288;
export const GOAP_REMOVES = 1048576;
export const GOAP_KEEP_TARGET = 2097152;
export const GOAP_IMPLICIT = 4194304;
export const GOAP_NOTATION_EXACT = 0;
export const GOAP_NOTATION_SCIENTIFIC = 1;
export const GOAP_NOTATION_SHORT_SCALE = 2;
export const GOAP_BIG_TEXT_SIZE = 48;
export const GOAP_AFTER_NOTHING = 0;
export const GOAP_AFTER_SUCCESS = 1;
export const GOAP_AFTER_FAILURE = 2;
export const GOAP_AFTER_EITHER = 3;
export const GOAP_MODE_BEST = 0;
export const GOAP_MODE_OPTIMAL = 1;
export const GOAP_MODE_FAST = 2;
export const Mode = {
  /** The cheapest plan found within the budget. */
  best: 0,
  /** A plan only when it is proven cheapest. */
  optimal: 1,
  /** A good plan, as soon as possible. */
  fast: 2,
} as const;
export type Mode = keyof typeof Mode;
export const GOAP_PLAN_FOUND = 0;
export const GOAP_PLAN_UNREACHABLE = 1;
export const GOAP_PLAN_LIMIT_REACHED = 2;
export const GOAP_PLAN_SEARCHING = 3;
export const PlanStatus = {
  /** It has no steps if the goal holds already. */
  found: 0,
  /** It is proven that there is none. */
  unreachable: 1,
  /** The budget ran out first. */
  limit_reached: 2,
  /** The search is paused. Any steps are the best plan so far. */
  searching: 3,
} as const;
export type PlanStatus = keyof typeof PlanStatus;
export const GOAP_XYZ = 0;
export const GOAP_XZ = 1;
export const GOAP_XY = 2;
export const Axes = {
  xyz: 0,
  xz: 1,
  xy: 2,
} as const;
export type Axes = keyof typeof Axes;
export const GOAP_MOVING = 0;
export const GOAP_ARRIVED = 1;
export const GOAP_BLOCKED = 2;
export const MoveStatus = {
  moving: 0,
  arrived: 1,
  blocked: 2,
} as const;
export type MoveStatus = keyof typeof MoveStatus;
export const GOAP_POSITION = 0;
export const GOAP_FACING = 1;
export const GOAP_TAGS = 2;
export const GOAP_ACTIVITY = 3;
export const GOAP_HOLDER = 4;
export const GOAP_SQUAD = 5;
export const GOAP_RANK = 6;
export const GOAP_CAPACITY = 7;
export const GOAP_HOLDER_COUNT = 8;
export const GOAP_HELD_COUNT = 9;
export const GOAP_ANSWER = 10;
export const GOAP_REASON_NONE = 0;
export const GOAP_REASON_SUCCEEDED = 1;
export const GOAP_REASON_FAILED = 2;
export const GOAP_REASON_INTERRUPTED = 3;
export const GOAP_REASON_CANCELED = 4;
export const GOAP_REASON_OFFLINE = 5;
export const GOAP_REASON_KEEP_WHILE = 6;
export const GOAP_REASON_MOST_URGENT = 7;
export const GOAP_REASON_NEW_GOAL = 8;
export const GOAP_REASON_PLAN_BROKEN = 9;
export const GOAP_REASON_STEP_FAILED = 10;
export const GOAP_REASON_UNREACHABLE = 11;
export const GOAP_REASON_LIMIT_REACHED = 12;
export const GOAP_REASON_CHECK_FAILED = 13;
export const GOAP_REASON_NEEDS_UNMET = 14;
export const GOAP_REASON_BAD_DURATION = 15;
export const GOAP_REASON_TARGET_LOST = 16;
export const GOAP_REASON_BLOCKED = 17;
export const GOAP_REASON_EFFECTS_FAILED = 18;
export const GOAP_REASON_REFUSED = 19;
export const GOAP_REASON_CHEAPER_PLAN = 20;
export const GOAP_REASON_NEEDLESS = 21;
export const GOAP_REASON_RESUMED = 22;
export const GOAP_REASON_IN_VAIN = 23;
export const GOAP_REASON_LOOP = 24;
export const GOAP_REASON_NO_DURATION = 25;
export const GOAP_REASON_NO_BEHAVIOR = 26;
export const GOAP_REASON_NO_BODY = 27;
export const Reason = {
  none: 0,
  succeeded: 1,
  /** The behavior, the outcome or the host's report said so. */
  failed: 2,
  /** Something more urgent came up. */
  interrupted: 3,
  /** The host canceled the order, or stopped or reset the agent. */
  canceled: 4,
  /** The agent went offline. */
  offline: 5,
  /** The goal's or the action's `keep_while` no longer holds. */
  keep_while: 6,
  /** No goal with a higher priority has a plan. */
  most_urgent: 7,
  /** The plan is the goal's first. */
  new_goal: 8,
  /** The rest of the plan no longer reaches the goal. */
  plan_broken: 9,
  /** The plan replaces one whose step failed. */
  step_failed: 10,
  /** It is proven that there is no plan. */
  unreachable: 11,
  /** The search ran out of budget. */
  limit_reached: 12,
  /** The action's check says that it is not available. */
  check_failed: 13,
  /** The action's needs do not hold on the way to its target. */
  needs_unmet: 14,
  /** The action's duration is negative or has no value. */
  bad_duration: 15,
  /** The target, or the agent's own entity, is gone. */
  target_lost: 16,
  /** The mover cannot get to the target. */
  blocked: 17,
  /** An effect has no value or would leave its fact's range. */
  effects_failed: 18,
  /** Another agent has its target. */
  refused: 19,
  /** A change from outside has made another plan cheaper. */
  cheaper_plan: 20,
  /** What the step was on its way to do has been done. */
  needless: 21,
  /** The goal that displaced this one has failed at once. */
  resumed: 22,
  /** What the action expects does not come. */
  in_vain: 23,
  /** The action is in a loop that takes no time. */
  loop: 24,
  /** Offline, the action has no duration to take. */
  no_duration: 25,
  /** The action names a behavior that the type was not given. */
  no_behavior: 26,
  /** The agent has no entity, or its crowd has no world. */
  no_body: 27,
} as const;
export type Reason = keyof typeof Reason;
export const GOAP_FAILURE = 0;
export const GOAP_SUCCESS = 1;
export const GOAP_RUNNING = 2;
export const GOAP_RUNNING_UNTIL = 3;
export const GOAP_WATCHING = 4;
export const GOAP_EVENT_GOAL_CHOSEN = 0;
export const GOAP_EVENT_GOAL_REACHED = 1;
export const GOAP_EVENT_GOAL_DROPPED = 2;
export const GOAP_EVENT_NO_PLAN = 3;
export const GOAP_EVENT_PLAN_MADE = 4;
export const GOAP_EVENT_STEP_STARTED = 5;
export const GOAP_EVENT_STEP_COMPLETED = 6;
export const GOAP_EVENT_STEP_FAILED = 7;
export const GOAP_EVENT_STEP_STOPPED = 8;
export const GOAP_EVENT_BACKED_OFF = 9;
export const GOAP_EVENT_TAPPED = 10;
export const GOAP_EVENT_IDLE = 11;
export const GOAP_EVENT_LOOP = 12;
export const GOAP_EVENT_MESSAGE = 13;
export const GOAP_EVENT_COMMAND = 14;
export const GOAP_EVENT_NO_BODY = 15;
export const GOAP_EVENT_PERFORM = 30;
export const EventKind = {
  /** `value` is its priority. */
  goal_chosen: 0,
  goal_reached: 1,
  goal_dropped: 2,
  /** Once, until the goal has had a plan again. */
  no_plan: 3,
  /** `action` and `times` are its first action; `value` is its cost. */
  plan_made: 4,
  step_started: 5,
  /** It succeeded `times` times. */
  step_completed: 6,
  step_failed: 7,
  /** It was cut short through no fault of its own. */
  step_stopped: 8,
  /** The action, or a blocked target, is set aside for `value` seconds. */
  backed_off: 9,
  /** The game applied the action at once, `times` times. */
  tapped: 10,
  /** There is no goal to take up. */
  idle: 11,
  /** One for each action of a loop that takes no time. */
  loop: 12,
  /** The agent was given `payload` on `channel`. */
  message: 13,
  /** A behavior asks the game to do what `channel` and `payload` say. */
  command: 14,
  /** Something needed to know where the agent is, and it has no body. */
  no_body: 15,
  /** A reported step is within range of its target, which is `payload`. The host now does `action`, whose duration is `value` seconds. These come last among a frame's events. */
  perform: 30,
} as const;
export type EventKind = keyof typeof EventKind;
export const GOAP_SHAPE_LINE = 0;
export const GOAP_SHAPE_CIRCLE = 1;
export const GOAP_SHAPE_POINT = 2;
export const ShapeKind = {
  line: 0,
  circle: 1,
  point: 2,
} as const;
export type ShapeKind = keyof typeof ShapeKind;
export const GOAP_ALL_AFFORDABLE = 9223372036854775807n;
export const GOAP_SQUAD_ORDER_NONE = 0;
export const GOAP_SQUAD_ORDER_ATTACK = 1;
export const GOAP_SQUAD_ORDER_FLANK = 2;
export const GOAP_SQUAD_ORDER_SUPPORT = 3;
export const GOAP_SQUAD_ORDER_HOLD = 4;
export const GOAP_SQUAD_ORDER_RETREAT = 5;
export const GOAP_SQUAD_ORDER_FORM_UP = 6;
export const GOAP_SQUAD_ANSWER_NONE = 0;
export const GOAP_SQUAD_ANSWER_PENDING = 1;
export const GOAP_SQUAD_ANSWER_DONE = 2;
export const GOAP_SQUAD_ANSWER_FAILED = 3;
export const SquadAnswer = {
  /** It has had none, or that has been taken back. */
  none: 0,
  pending: 1,
  done: 2,
  failed: 3,
} as const;
export type SquadAnswer = keyof typeof SquadAnswer;

export const goap_instance = {
  bytes: 24,
  at: { opaque: 0 },
  kinds: {  },
} as const;

export const goap_allocator = {
  bytes: 20,
  at: { size: 0, flags: 4, user: 8, allocate: 12, release: 16 },
  kinds: { size: "u32", flags: "u32", user: "u32", allocate: "u32", release: "u32" },
} as const;

export const goap_vec3 = {
  bytes: 12,
  at: { x: 0, y: 4, z: 8 },
  kinds: { x: "f32", y: "f32", z: "f32" },
} as const;

export const goap_big = {
  bytes: 16,
  at: { mantissa: 0, scale: 8 },
  kinds: { mantissa: "f64", scale: "whole" },
} as const;

export const goap_value = {
  bytes: 24,
  at: { type: 0, count: 4, as: 8 },
  kinds: { type: "u32", count: "u32" },
} as const;

export const goap_named = {
  bytes: 32,
  at: { value: 0, name: 24 },
  kinds: { value: "value", name: "text" },
} as const;

export const goap_parameter = {
  bytes: 40,
  at: { size: 0, flags: 4, defaultValue: 8, name: 32 },
  kinds: { size: "u32", flags: "u32", defaultValue: "value", name: "text" },
} as const;

export const goap_fact_options = {
  bytes: 96,
  at: { size: 0, flags: 4, start: 8, min: 32, max: 56, name: 80, oneOf: 84, rate: 88, cap: 92 },
  kinds: { size: "u32", flags: "u32", start: "value", min: "value", max: "value", name: "text", oneOf: "text", rate: "text", cap: "text" },
} as const;

export const goap_derived_options = {
  bytes: 16,
  at: { size: 0, flags: 4, name: 8, expression: 12 },
  kinds: { size: "u32", flags: "u32", name: "text", expression: "text" },
} as const;

export const goap_variable_options = {
  bytes: 40,
  at: { size: 0, flags: 4, start: 8, name: 32 },
  kinds: { size: "u32", flags: "u32", start: "value", name: "text" },
} as const;

export const goap_outcome = {
  bytes: 16,
  at: { size: 0, flags: 4, chance: 8, effects: 12 },
  kinds: { size: "u32", flags: "u32", chance: "text", effects: "text" },
} as const;

export const goap_action_options = {
  bytes: 68,
  at: { size: 0, flags: 4, name: 8, cost: 12, duration: 16, needs: 20, effects: 24, expects: 28, behavior: 32, keepWhile: 36, keep: 40, outcomes: 44, outcomeCount: 48, at: 56, becomes: 60, sameAs: 64 },
  kinds: { size: "u32", flags: "u32", name: "text", cost: "text", duration: "text", needs: "text", effects: "text", expects: "text", behavior: "text", keepWhile: "text", keep: "text", outcomes: "u32", outcomeCount: "u32", at: "text", becomes: "text", sameAs: "text" },
} as const;

export const goap_job_stage = {
  bytes: 16,
  at: { size: 0, flags: 4, wants: 8, becomes: 12 },
  kinds: { size: "u32", flags: "u32", wants: "text", becomes: "text" },
} as const;

export const goap_job_options = {
  bytes: 40,
  at: { size: 0, stageCount: 4, priority: 8, share: 16, stages: 24, name: 28, at: 32, when: 36 },
  kinds: { size: "u32", stageCount: "u32", priority: "f64", share: "f64", stages: "u32", name: "text", at: "text", when: "text" },
} as const;

export const goap_goal_options = {
  bytes: 32,
  at: { size: 0, flags: 4, name: 8, when: 12, keepWhile: 16, wants: 20, priority: 24, maximize: 28 },
  kinds: { size: "u32", flags: "u32", name: "text", when: "text", keepWhile: "text", wants: "text", priority: "text", maximize: "text" },
} as const;

export const goap_timer_options = {
  bytes: 32,
  at: { size: 0, flags: 4, every: 8, name: 16, when: 20, effects: 24, period: 28 },
  kinds: { size: "u32", flags: "u32", every: "time", name: "text", when: "text", effects: "text", period: "text" },
} as const;

export const goap_away_options = {
  bytes: 16,
  at: { size: 0, flags: 4, flag: 8, limit: 12 },
  kinds: { size: "u32", flags: "u32", flag: "text", limit: "text" },
} as const;

export const goap_mood_options = {
  bytes: 40,
  at: { size: 0, flags: 4, halfLife: 8, threshold: 16, speed: 24, name: 32, raisedBy: 36 },
  kinds: { size: "u32", flags: "u32", halfLife: "time", threshold: "f64", speed: "f64", name: "text", raisedBy: "text" },
} as const;

export const goap_tree_options = {
  bytes: 24,
  at: { size: 0, flags: 4, root: 8, parameterCount: 12, parameters: 16, name: 20 },
  kinds: { size: "u32", flags: "u32", root: "u32", parameterCount: "u32", parameters: "u32", name: "text" },
} as const;

export const goap_machine_state = {
  bytes: 28,
  at: { size: 0, flags: 4, enter: 8, update: 12, exit: 16, name: 24 },
  kinds: { size: "u32", flags: "u32", enter: "u32", update: "u32", exit: "u32", name: "text" },
} as const;

export const goap_transition = {
  bytes: 24,
  at: { size: 0, after: 4, from: 8, to: 12, when: 16, on: 20 },
  kinds: { size: "u32", after: "u32", from: "text", to: "text", when: "text", on: "text" },
} as const;

export const goap_machine_options = {
  bytes: 40,
  at: { size: 0, stateCount: 4, transitionCount: 8, parameterCount: 12, states: 16, transitions: 20, parameters: 24, name: 28, start: 32, variable: 36 },
  kinds: { size: "u32", stateCount: "u32", transitionCount: "u32", parameterCount: "u32", states: "u32", transitions: "u32", parameters: "u32", name: "text", start: "text", variable: "text" },
} as const;

export const goap_domain_options = {
  bytes: 64,
  at: { size: 0, flags: 4, builder: 8, registry: 16, tableBytes: 24, effort: 32, path: 40, text: 44, name: 48, tables: 52, tablesSize: 56 },
  kinds: { size: "u32", flags: "u32", builder: "u64", registry: "u64", tableBytes: "whole", effort: "whole", path: "text", text: "text", name: "text", tables: "u32", tablesSize: "u32" },
} as const;

export const goap_info = {
  bytes: 120,
  at: { size: 0, flags: 4, start: 8, min: 32, max: 56, oneOf: 80, name: 104, note: 108, type: 112, kind: 116 },
  kinds: { size: "u32", flags: "u32", start: "value", min: "value", max: "value", oneOf: "value", name: "text", note: "text", type: "u32", kind: "u32" },
} as const;

export const goap_setting = {
  bytes: 32,
  at: { value: 0, id: 24 },
  kinds: { value: "value", id: "u32" },
} as const;

export const goap_object = {
  bytes: 40,
  at: { entity: 0, kind: 8, position: 12, factCount: 24, facts: 32 },
  kinds: { entity: "entity", kind: "u32", position: "point", factCount: "u32", facts: "u32" },
} as const;

export const goap_scene_options = {
  bytes: 48,
  at: { size: 0, objectCount: 4, domain: 8, position: 16, speed: 28, objects: 32, path: 36, text: 40, name: 44 },
  kinds: { size: "u32", objectCount: "u32", domain: "u64", position: "point", speed: "f32", objects: "u32", path: "text", text: "text", name: "text" },
} as const;

export const goap_request = {
  bytes: 48,
  at: { size: 0, mode: 4, goal: 8, settingCount: 12, agent: 16, expansions: 24, settings: 32, wants: 36, surroundings: 40 },
  kinds: { size: "u32", mode: "u32", goal: "u32", settingCount: "u32", agent: "u64", expansions: "whole", settings: "u32", wants: "text", surroundings: "u64" },
} as const;

export const goap_plan = {
  bytes: 40,
  at: { size: 0, status: 4, optimal: 8, stepCount: 12, cost: 16, expanded: 24, lowerBound: 32 },
  kinds: { size: "u32", status: "u32", optimal: "u32", stepCount: "u32", cost: "f64", expanded: "whole", lowerBound: "f64" },
} as const;

export const goap_step = {
  bytes: 40,
  at: { times: 0, action: 8, deliberate: 12, wait: 16, loop: 24, target: 32 },
  kinds: { times: "whole", action: "u32", deliberate: "u32", wait: "time", loop: "u32", target: "entity" },
} as const;

export const goap_move = {
  bytes: 48,
  at: { size: 0, axes: 4, entity: 8, elapsed: 16, destination: 24, range: 36, speed: 40, running: 44 },
  kinds: { size: "u32", axes: "u32", entity: "entity", elapsed: "time", destination: "point", range: "f32", speed: "f32", running: "u32" },
} as const;

export const goap_area = {
  bytes: 32,
  at: { tags: 0, except: 8, center: 16, radius: 28 },
  kinds: { tags: "u64", except: "entity", center: "point", radius: "f32" },
} as const;

export const goap_neighbor = {
  bytes: 24,
  at: { entity: 0, position: 8, distance: 20 },
  kinds: { entity: "entity", position: "point", distance: "f32" },
} as const;

export const goap_world_options = {
  bytes: 76,
  at: { size: 0, axes: 4, tags: 8, figures: 12, squadMemory: 16, user: 20, position: 24, setPosition: 28, facing: 32, setFacing: 36, spawnPoint: 40, play: 44, query: 48, move: 52, halt: 56, reachable: 60, sees: 64, pathLength: 68, orders: 72 },
  kinds: { size: "u32", axes: "u32", tags: "text", figures: "text", squadMemory: "u32", user: "u32", position: "u32", setPosition: "u32", facing: "u32", setFacing: "u32", spawnPoint: "u32", play: "u32", query: "u32", move: "u32", halt: "u32", reachable: "u32", sees: "u32", pathLength: "u32", orders: "text" },
} as const;

export const goap_body = {
  bytes: 40,
  at: { entity: 0, tags: 8, position: 16, facing: 28 },
  kinds: { entity: "entity", tags: "u64", position: "point", facing: "point" },
} as const;

export const goap_objects_options = {
  bytes: 32,
  at: { size: 0, flags: 4, domain: 8, world: 16, user: 24, change: 28 },
  kinds: { size: "u32", flags: "u32", domain: "u64", world: "u64", user: "u32", change: "u32" },
} as const;

export const goap_context = {
  bytes: 88,
  at: { size: 0, reason: 4, arriving: 8, offline: 12, agent: 16, entity: 24, time: 32, elapsed: 40, stepDuration: 48, target: 56, arguments: 80, state: 84 },
  kinds: { size: "u32", reason: "u32", arriving: "u32", offline: "u32", agent: "u64", entity: "entity", time: "time", elapsed: "time", stepDuration: "time", target: "value", arguments: "u32", state: "u32" },
} as const;

export const goap_behavior_options = {
  bytes: 44,
  at: { size: 0, flags: 4, parameterCount: 8, stateCount: 12, parameters: 16, state: 20, name: 24, user: 28, start: 32, update: 36, stop: 40 },
  kinds: { size: "u32", flags: "u32", parameterCount: "u32", stateCount: "u32", parameters: "u32", state: "u32", name: "text", user: "u32", start: "u32", update: "u32", stop: "u32" },
} as const;

export const goap_registry_options = {
  bytes: 24,
  at: { size: 0, flags: 4, world: 8, user: 16, strike: 20 },
  kinds: { size: "u32", flags: "u32", world: "u64", user: "u32", strike: "u32" },
} as const;

export const goap_check = {
  bytes: 40,
  at: { target: 0, extraCost: 24, available: 32 },
  kinds: { target: "value", extraCost: "f64", available: "u32" },
} as const;

export const goap_binding = {
  bytes: 96,
  at: { size: 0, flags: 4, range: 8, radius: 12, pathCost: 16, swing: 24, safeZone: 32, tags: 56, variable: 60, enemies: 64, strike: 68, action: 72, behavior: 76, user: 80, check: 84, outcome: 88, offlineBehavior: 92 },
  kinds: { size: "u32", flags: "u32", range: "f32", radius: "f32", pathCost: "f64", swing: "time", safeZone: "value", tags: "text", variable: "text", enemies: "text", strike: "u32", action: "text", behavior: "text", user: "u32", check: "u32", outcome: "u32", offlineBehavior: "text" },
} as const;

export const goap_sensor = {
  bytes: 32,
  at: { size: 0, flags: 4, every: 8, name: 16, user: 20, sense: 24 },
  kinds: { size: "u32", flags: "u32", every: "time", name: "text", user: "u32", sense: "u32" },
} as const;

export const goap_sight = {
  bytes: 40,
  at: { size: 0, maxCount: 4, range: 8, fieldOfView: 12, every: 16, name: 24, tags: 28, feeds: 32 },
  kinds: { size: "u32", maxCount: "i32", range: "f32", fieldOfView: "f32", every: "time", name: "text", tags: "text", feeds: "text" },
} as const;

export const goap_memory = {
  bytes: 48,
  at: { size: 0, capacity: 4, halfLife: 8, threshold: 16, noise: 24, every: 32, hears: 40, feeds: 44 },
  kinds: { size: "u32", capacity: "i32", halfLife: "time", threshold: "f64", noise: "f64", every: "time", hears: "text", feeds: "text" },
} as const;

export const goap_squad_member = {
  bytes: 24,
  at: { size: 0, spacing: 4, every: 8, feeds: 16 },
  kinds: { size: "u32", spacing: "f32", every: "time", feeds: "text" },
} as const;

export const goap_agent_type_options = {
  bytes: 160,
  at: { size: 0, mode: 4, domain: 8, world: 16, expansions: 24, margin: 32, checkRetry: 40, backOffFirst: 48, backOffMax: 56, backOffHalfLife: 64, speed: 72, actionCount: 76, sensorCount: 80, sightCount: 84, actions: 88, sensors: 92, sights: 96, memory: 100, squadMember: 104, name: 108, root: 112, idle: 116, sensed: 120, user: 124, sense: 128, backOffExpects: 136, objects: 144, jobs: 152 },
  kinds: { size: "u32", mode: "u32", domain: "u64", world: "u64", expansions: "whole", margin: "f64", checkRetry: "time", backOffFirst: "time", backOffMax: "time", backOffHalfLife: "time", speed: "f32", actionCount: "u32", sensorCount: "u32", sightCount: "u32", actions: "u32", sensors: "u32", sights: "u32", memory: "u32", squadMember: "u32", name: "text", root: "text", idle: "text", sensed: "text", user: "u32", sense: "u32", backOffExpects: "time", objects: "u64", jobs: "u64" },
} as const;

export const goap_level = {
  bytes: 24,
  at: { size: 0, flags: 4, every: 8, distance: 16 },
  kinds: { size: "u32", flags: "u32", every: "time", distance: "f32" },
} as const;

export const goap_crowd_options = {
  bytes: 56,
  at: { size: 0, flags: 4, world: 8, reviewEvery: 16, hysteresis: 24, ignoredEvents: 28, threads: 32, levelCount: 36, levels: 40, user: 44, parallelFor: 48, distance: 52 },
  kinds: { size: "u32", flags: "u32", world: "u64", reviewEvery: "time", hysteresis: "f32", ignoredEvents: "u32", threads: "u32", levelCount: "u32", levels: "u32", user: "u32", parallelFor: "u32", distance: "u32" },
} as const;

export const goap_frame_report = {
  bytes: 40,
  at: { size: 0, eventCount: 4, time: 8, turns: 16, expansions: 24, waiting: 32 },
  kinds: { size: "u32", eventCount: "u32", time: "time", turns: "whole", expansions: "whole", waiting: "whole" },
} as const;

export const goap_summary = {
  bytes: 32,
  at: { size: 0, finished: 4, elapsed: 8, remaining: 16, forfeited: 24 },
  kinds: { size: "u32", finished: "u32", elapsed: "time", remaining: "time", forfeited: "time" },
} as const;

export const goap_tally = {
  bytes: 16,
  at: { completed: 0, failed: 8 },
  kinds: { completed: "whole", failed: "whole" },
} as const;

export const goap_event = {
  bytes: 88,
  at: { kind: 0, reason: 4, goal: 8, action: 12, channel: 16, agent: 24, entity: 32, time: 40, times: 48, value: 56, payload: 64 },
  kinds: { kind: "u32", reason: "u32", goal: "u32", action: "u32", channel: "u32", agent: "u64", entity: "entity", time: "time", times: "whole", value: "f64", payload: "value" },
} as const;

export const goap_shape = {
  bytes: 44,
  at: { kind: 0, color: 4, axes: 8, radius: 12, at: 16, to: 28, label: 40 },
  kinds: { kind: "u32", color: "u32", axes: "u32", radius: "f32", at: "point", to: "point", label: "text" },
} as const;

export const goap_agent_options = {
  bytes: 40,
  at: { size: 0, flags: 4, type: 8, group: 16, entity: 24, seed: 32 },
  kinds: { size: "u32", flags: "u32", type: "u64", group: "u64", entity: "entity", seed: "u64" },
} as const;

export const goap_price = {
  bytes: 24,
  at: { total: 0, fact: 16 },
  kinds: { total: "big", fact: "u32" },
} as const;

export const goap_share = {
  bytes: 40,
  at: { job: 0, exchanged: 4, target: 8, cost: 16, rival: 24, rivalCost: 32 },
  kinds: { job: "u32", exchanged: "u32", target: "entity", cost: "f64", rival: "entity", rivalCost: "f64" },
} as const;

export const goap_report = {
  bytes: 16,
  at: { agent: 0, action: 8, succeeded: 12 },
  kinds: { agent: "u64", action: "u32", succeeded: "u32" },
} as const;

export const goap_agent_info = {
  bytes: 72,
  at: { size: 0, goal: 8, action: 12, level: 16, paused: 20, entity: 24, type: 32, group: 40, time: 48, stepElapsed: 56, stepDuration: 64 },
  kinds: { size: "u32", goal: "u32", action: "u32", level: "u32", paused: "u32", entity: "entity", type: "u64", group: "u64", time: "time", stepElapsed: "time", stepDuration: "time" },
} as const;

export const goap_squad_order_options = {
  bytes: 56,
  at: { size: 0, kind: 4, position: 8, heading: 20, first: 32, last: 36, target: 40, during: 48 },
  kinds: { size: "u32", kind: "u32", position: "point", heading: "point", first: "i32", last: "i32", target: "entity", during: "i32" },
} as const;

export const goap_sighting = {
  bytes: 24,
  at: { entity: 0, position: 8, confidence: 20 },
  kinds: { entity: "entity", position: "point", confidence: "f32" },
} as const;

export const goap_figure = {
  bytes: 40,
  at: { count: 0, sum: 8, mean: 16, min: 24, max: 32 },
  kinds: { count: "u64", sum: "f64", mean: "f64", min: "f64", max: "f64" },
} as const;

export interface Functions {
  goap_version: () => number;
  goap_open: (goap: number) => number;
  goap_message: (goap: number) => number;
  goap_destroy: (goap: number, handle: bigint) => number;
  goap_big_to_real: (a: number, result: number) => number;
  goap_big_pow: (a: number, b: number, result: number) => number;
  goap_big_floor: (a: number, result: number) => number;
  goap_big_ceil: (a: number, result: number) => number;
  goap_big_round: (a: number, result: number) => number;
  goap_big_sqrt: (a: number, result: number) => number;
  goap_big_exp: (a: number, result: number) => number;
  goap_big_log: (a: number, result: number) => number;
  goap_big_log10: (a: number, result: number) => number;
  goap_big_parse: (text: number, result: number) => number;
  goap_big_text: (a: number, notation: number, decimals: number, text: number, capacity: number, count: number) => number;
  goap_domain_create: (goap: number, options: number, domain: number) => number;
  goap_domain_prepare: (goap: number, domain: bigint, effort: bigint, progress: number) => number;
  goap_domain_save_tables: (goap: number, domain: bigint, bytes: number, capacity: number, count: number) => number;
  goap_domain_find: (goap: number, domain: bigint, kind: number, name: number, id: number) => number;
  goap_domain_count: (goap: number, domain: bigint, kind: number, count: number) => number;
  goap_domain_describe: (goap: number, domain: bigint, id: number, info: number) => number;
  goap_domain_warnings: (goap: number, domain: bigint, text: number) => number;
  goap_scene_create: (goap: number, options: number, scene: number) => number;
  goap_scene_name: (goap: number, scene: bigint, entity: bigint, name: number) => number;
  goap_planner_create: (goap: number, domain: bigint, planner: number) => number;
  goap_planner_find: (goap: number, planner: bigint, request: number, slice: bigint, plan: number) => number;
  goap_planner_stop: (goap: number, planner: bigint, plan: number) => number;
  goap_planner_steps: (goap: number, planner: bigint, steps: number, capacity: number, count: number) => number;
  goap_loop_steps: (goap: number, loop: number, steps: number, capacity: number, count: number) => number;
  goap_domain_explain: (goap: number, domain: bigint, request: number, action: number, text: number) => number;
  goap_planner_explain_target: (goap: number, planner: bigint, step: number, text: number) => number;
  goap_world_create: (goap: number, options: number, world: number) => number;
  goap_world_add: (goap: number, world: bigint, bodies: number, count: number) => number;
  goap_world_remove: (goap: number, world: bigint, entities: number, count: number) => number;
  goap_world_set: (goap: number, world: bigint, entities: number, count: number, property: number, values: number) => number;
  goap_world_get: (goap: number, world: bigint, entities: number, count: number, property: number, values: number) => number;
  goap_world_release: (goap: number, world: bigint, target: bigint, holder: bigint) => number;
  goap_world_nearest: (goap: number, world: bigint, area: number, neighbors: number, capacity: number, count: number) => number;
  goap_objects_create: (goap: number, options: number, objects: number) => number;
  goap_objects_kind: (goap: number, objects: bigint, entity: bigint, kind: number) => number;
  goap_objects_get: (goap: number, objects: bigint, entity: bigint, fact: number, value: number) => number;
  goap_objects_set: (goap: number, objects: bigint, entity: bigint, fact: number, value: number) => number;
  goap_job_board_create: (goap: number, domain: bigint, board: number) => number;
  goap_job_board_post: (goap: number, board: bigint, job: number, target: bigint) => number;
  goap_job_board_cancel: (goap: number, board: bigint, job: number, target: bigint) => number;
  goap_job_board_stage: (goap: number, board: bigint, job: number, target: bigint, stage: number) => number;
  goap_job_board_size: (goap: number, board: bigint, size: number) => number;
  goap_registry_create: (goap: number, options: number, registry: number) => number;
  goap_registry_add: (goap: number, registry: bigint, options: number) => number;
  goap_agent_type_create: (goap: number, options: number, type: number) => number;
  goap_agent_type_warnings: (goap: number, type: bigint, text: number) => number;
  goap_crowd_create: (goap: number, options: number, crowd: number) => number;
  goap_crowd_add_type: (goap: number, crowd: bigint, type: bigint) => number;
  goap_crowd_reload: (goap: number, crowd: bigint, type: bigint, notes: number) => number;
  goap_crowd_set_budget: (goap: number, crowd: bigint, agents: bigint, expansions: bigint) => number;
  goap_crowd_set_viewers: (goap: number, crowd: bigint, viewers: number, count: number) => number;
  goap_crowd_agents: (goap: number, crowd: bigint, agents: number, capacity: number, count: number) => number;
  goap_crowd_advance: (goap: number, crowd: bigint, elapsed: bigint, frame: number) => number;
  goap_crowd_catch_up: (goap: number, crowd: bigint, away: bigint, budget: bigint, summary: number) => number;
  goap_crowd_tallies: (goap: number, crowd: bigint, type: bigint, tallies: number, capacity: number, count: number) => number;
  goap_crowd_skipped: (goap: number, crowd: bigint, type: bigint, timer: number, firings: number) => number;
  goap_crowd_reached: (goap: number, crowd: bigint, type: bigint, goals: number, capacity: number, count: number) => number;
  goap_crowd_problems: (goap: number, crowd: bigint, type: bigint, text: number) => number;
  goap_crowd_drain: (goap: number, crowd: bigint, events: number, capacity: number, count: number) => number;
  goap_domain_event_text: (goap: number, domain: bigint, event: number, text: number) => number;
  goap_crowd_shapes: (goap: number, crowd: bigint, shapes: number, capacity: number, count: number) => number;
  goap_group_create: (goap: number, crowd: bigint, type: bigint, group: number) => number;
  goap_agent_create: (goap: number, crowd: bigint, options: number, agent: number) => number;
  goap_agent_get: (goap: number, agent: bigint, id: number, value: number) => number;
  goap_agent_set: (goap: number, agent: bigint, id: number, value: number) => number;
  goap_agent_add: (goap: number, agent: bigint, fact: number, amount: number) => number;
  goap_agent_send: (goap: number, agent: bigint, channel: number, payload: number) => number;
  goap_agent_evaluate: (goap: number, agent: bigint, expression: number, value: number) => number;
  goap_agent_plan: (goap: number, agent: bigint, steps: number, capacity: number, count: number) => number;
  goap_agent_explain: (goap: number, agent: bigint, text: number) => number;
  goap_agent_tap: (goap: number, agent: bigint, action: number) => number;
  goap_agent_can_tap: (goap: number, agent: bigint, action: number, can: number) => number;
  goap_agent_tap_many: (goap: number, agent: bigint, action: number, times: bigint, tapped: number) => number;
  goap_agent_quote_taps: (goap: number, agent: bigint, action: number, times: bigint, affordable: number, prices: number, capacity: number, count: number) => number;
  goap_agent_time_until: (goap: number, agent: bigint, conditions: number, time: number) => number;
  goap_agent_time_until_ready: (goap: number, agent: bigint, action: number, time: number) => number;
  goap_agent_reached: (goap: number, agent: bigint, goal: number, reached: number) => number;
  goap_agent_order: (goap: number, agent: bigint, goal: number, order: number) => number;
  goap_agent_cancel_order: (goap: number, agent: bigint, order: number) => number;
  goap_agent_orders: (goap: number, agent: bigint, orders: number, capacity: number, count: number) => number;
  goap_agent_share: (goap: number, agent: bigint, share: number) => number;
  goap_agent_wake: (goap: number, agent: bigint) => number;
  goap_agent_hurry: (goap: number, agent: bigint) => number;
  goap_agent_pause: (goap: number, agent: bigint) => number;
  goap_agent_resume: (goap: number, agent: bigint) => number;
  goap_agent_stop: (goap: number, agent: bigint) => number;
  goap_agent_reset: (goap: number, agent: bigint, keep: number, count: number) => number;
  goap_agent_avoids: (goap: number, agent: bigint, target: number, avoids: number) => number;
  goap_agent_random: (goap: number, agent: bigint, low: bigint, high: bigint, number: number) => number;
  goap_agent_move_toward: (goap: number, agent: bigint, target: number, range: number, status: number) => number;
  goap_agent_halt: (goap: number, agent: bigint) => number;
  goap_agent_command: (goap: number, agent: bigint, channel: number, payload: number) => number;
  goap_agent_draw: (goap: number, agent: bigint, shape: number) => number;
  goap_agents_get: (goap: number, agents: number, count: number, id: number, type: number, values: number) => number;
  goap_agents_set_checks: (goap: number, agents: number, count: number, action: number, checks: number) => number;
  goap_agents_report: (goap: number, reports: number, count: number) => number;
  goap_agents_describe: (goap: number, agents: number, count: number, infos: number) => number;
  goap_world_find_order: (goap: number, world: bigint, name: number, kind: number) => number;
  goap_squad_order: (goap: number, crowd: bigint, squad: bigint, order: number) => number;
  goap_squad_answer: (goap: number, crowd: bigint, squad: bigint, member: bigint, answer: number) => number;
  goap_squad_report: (goap: number, crowd: bigint, squad: bigint, sighting: number) => number;
  goap_squad_recall: (goap: number, crowd: bigint, squad: bigint, entity: bigint, sighting: number) => number;
  goap_squad_figure: (goap: number, crowd: bigint, squad: bigint, name: number, figure: number) => number;
  goap_save: (goap: number, handle: bigint, json: number) => number;
  goap_restore: (goap: number, handle: bigint, json: number, notes: number) => number;
  goap_crowd_set_memo: (goap: number, crowd: bigint, text: number) => number;
  goap_crowd_memo: (goap: number, crowd: bigint, text: number) => number;
}

/** Without their first parameter, `user`. */
export interface Callbacks {
  goap_strike: (context: number, target: bigint, damage: number) => number;
  goap_world_options_position: (entity: bigint, position: number) => number;
  goap_world_options_set_position: (entity: bigint, position: number) => void;
  goap_world_options_facing: (entity: bigint, direction: number) => number;
  goap_world_options_set_facing: (entity: bigint, direction: number) => void;
  goap_world_options_spawn_point: (entity: bigint, position: number) => number;
  goap_world_options_play: (entity: bigint, activity: number) => void;
  goap_world_options_query: (area: number, found: number) => number;
  goap_world_options_move: (move: number, position: number) => number;
  goap_world_options_halt: (entity: bigint) => void;
  goap_world_options_reachable: (entity: bigint, point: number) => number;
  goap_world_options_sees: (from: number, to: number) => number;
  goap_world_options_path_length: (from: number, to: number, range: number) => number;
  goap_objects_options_change: (entity: bigint, from: bigint, to: bigint) => void;
  goap_behavior_options_start: (context: number) => void;
  goap_behavior_options_update: (context: number, wake: number) => number;
  goap_behavior_options_stop: (context: number) => void;
  goap_binding_check: (context: number, check: number) => void;
  goap_binding_outcome: (context: number) => number;
  goap_sensor_sense: (context: number) => void;
  goap_agent_type_options_sense: (context: number) => void;
  goap_crowd_options_distance: (entity: bigint) => number;
}

export const CALLBACKS = [
  "goap_strike",
  "goap_world_options_position",
  "goap_world_options_set_position",
  "goap_world_options_facing",
  "goap_world_options_set_facing",
  "goap_world_options_spawn_point",
  "goap_world_options_play",
  "goap_world_options_query",
  "goap_world_options_move",
  "goap_world_options_halt",
  "goap_world_options_reachable",
  "goap_world_options_sees",
  "goap_world_options_path_length",
  "goap_objects_options_change",
  "goap_behavior_options_start",
  "goap_behavior_options_update",
  "goap_behavior_options_stop",
  "goap_binding_check",
  "goap_binding_outcome",
  "goap_sensor_sense",
  "goap_agent_type_options_sense",
  "goap_crowd_options_distance",
] as const;
