import { AgentType, Crowd, Domain, JobBoard, Objects, Registry, World } from "goap-wasm";
import { expect, test } from "vitest";
import { at, expectError, play, spawn, WOODCUTTER } from "./support/library";

const QUARRY = `
facts: {stone: 0}
kinds: {rock: {cracks: 0}, rubble: {}}
actions:
  strike: {at: rock, duration: 1, effects: [rock.cracks += 1]}
  split: {at: rock, duration: 1, needs: [rock.cracks >= 3], effects: [stone += 1], becomes: rubble}
jobs: {clear: {at: rock, becomes: rubble}}`;

test("a world keeps entities and reservations, and saves them", () => {
  const world = new World({ tags: ["tree", "rock"] });
  world.add({ entity: 1 });
  world.add({ entity: 2, tags: "tree", position: at(4) });
  world.add({ entity: 3, tags: ["rock"], position: at(9) });
  world.setPosition(3, at(2));
  world.setFacing(3, at(0, 1));
  world.setTags(3, ["tree", "rock"]);
  world.setCapacity(2, 2);
  world.reserve(2, 1);
  const save = world.save();
  world.release(2, 1);
  world.remove(3);
  expect(world.holder(2)).toBe(0);
  expectError("not_found", "3", () => world.position(3));
  expectError("not_found", 'did you mean "tree"', () => world.setTags(1, "tre"));

  expect(world.restore(save)).toEqual([]);
  expect(world.nearest({ center: at(0), tags: "tree", count: 5 })).toEqual([
    { entity: 3, position: at(2), distance: 2 },
    { entity: 2, position: at(4), distance: 4 },
  ]);
  expect([world.tags(3), world.facing(3), world.activity(3)]).toEqual([
    ["tree", "rock"],
    at(0, 1),
    "",
  ]);
  expect([world.holder(2), world.holderCount(2), world.heldCount(1), world.capacity(2)]).toEqual([
    1, 1, 1, 2,
  ]);
});

test("the nearest member of a team does a job", () => {
  const domain = new Domain(QUARRY);
  const world = new World({ tags: ["rock", "rubble"] });
  const objects = new Objects(domain, world);
  const jobs = new JobBoard(domain);
  const crowd = new Crowd({ world });
  const type = new AgentType(domain, { objects, jobs });
  world.add({ entity: 9, tags: "rock", position: at(4) });
  objects.set(9, "rock.cracks", 1);
  const [far, near] = [1, 2].map((entity) => {
    world.add({ entity, position: at(entity) });
    return crowd.add(type, { entity });
  });
  expect([jobs.post("clear", 9), jobs.post("clear", 9), jobs.size]).toEqual([true, false, 1]);
  const saves = [jobs.save(), objects.save()];
  expect([jobs.cancel("clear", 9), jobs.stage("clear", 9)]).toEqual([true, undefined]);
  objects.set(9, "rock.cracks", 0);
  expect([
    ...jobs.restore(saves[0]),
    ...objects.restore(saves[1]),
    objects.get(9, "rock.cracks"),
  ]).toEqual([1]);
  play(crowd, 2);
  expect([far.share(), near.share(), jobs.stage("clear", 9)]).toMatchObject([
    undefined,
    { job: "clear", target: 9, rival: 1 },
    0,
  ]);
  play(crowd, 9);
  expect([objects.kind(9), near.get("stone"), jobs.size]).toEqual(["rubble", 1, 0]);
});

class Meadow {
  things = new Map([
    [1, { tag: "", position: at(0) }],
    [8, { tag: "rock", position: at(-3) }],
    [9, { tag: "rock", position: at(5) }],
  ]);
  position(entity) {
    return this.things.get(entity)?.position;
  }
  setPosition(entity, position) {
    this.things.get(entity).position = position;
  }
  query({ tags }) {
    return [...this.things]
      .filter(([, it]) => tags.includes(it.tag))
      .map(([entity, it]) => ({ entity, ...it }));
  }
}

test("the game's own entities, mover and terrain serve a plan among objects", () => {
  const meadow = new Meadow();
  const mover = {
    move(move) {
      if (move.elapsed === 0 && move.position.x !== move.destination.x) return "moving";
      move.position = move.destination;
      return "arrived";
    },
  };
  const terrain = {
    pathLength: (from, to) => (to.x < 0 ? Number.POSITIVE_INFINITY : Math.abs(to.x - from.x)),
  };
  const world = new World({ tags: ["rock", "rubble"], entities: meadow, mover, terrain });
  const domain = new Domain(QUARRY);
  const objects = new Objects(domain, world, {
    change: (entity, _, to) => Object.assign(meadow.things.get(entity), { tag: to }),
  });
  const crowd = new Crowd({ world });
  crowd.add(new AgentType(domain, { objects }), { entity: 1 }).order({ wants: "stone >= 1" });
  play(crowd, 5);
  expect([...meadow.things.values()]).toMatchObject([
    { position: at(5) },
    { tag: "rock" },
    { tag: "rubble" },
  ]);
});

test("stock behaviors use the game's facing, activities, spawn points and blows", () => {
  const seen = new Set();
  const note =
    (name, result = undefined) =>
    () =>
      seen.add(name) && result;
  const entities = Object.assign(new Meadow(), {
    facing: note("facing", at(1)),
    setFacing: note("setFacing"),
    spawnPoint: note("spawnPoint", at(0)),
    play: (_, activity) => seen.add(activity),
  });
  const world = new World({
    tags: ["rock"],
    entities,
    mover: { reachable: note("reachable", at(4)) },
  });
  const registry = new Registry({
    world,
    strike: (_, target, damage) => !!seen.add(`${damage} to ${target}`),
  });
  const content = `
blackboard: {foe: entity}
trees:
  main:
    root: {sequence: [wander: {stops: 1, activity: yawn}, attack: {target: foe, damage: 3}, wait: 99]}`;
  const { crowd, agent } = spawn(content, { registry, world, root: "main", entity: 1 });
  agent.set("foe", 9);
  play(crowd, 9);
  expect([...seen]).toEqual(
    expect.arrayContaining(["facing", "setFacing", "spawnPoint", "reachable", "yawn", "3 to 9"]),
  );
});

test("a behavior travels and halts, and a check is told of blocked targets", () => {
  const log = [];
  const world = new World({ mover: { halt: (entity) => log.push(`halt ${entity}`) } });
  world.add({ entity: 1 });
  const registry = new Registry().add("go", {
    update: (it) => (it.moveToward(it.target, 0.5) === "arrived" ? "success" : "running"),
    stop: (it) => it.halt(),
  });
  const chop = { behavior: "go", check: (it) => ({ available: !it.avoids(at(9)), target: at(9) }) };
  const { crowd, agent } = spawn(WOODCUTTER, {
    world,
    registry,
    actions: { chop },
    entity: 1,
    speed: 2,
  });
  play(crowd, 2);
  agent.stop();
  expect([world.position(1), log]).toEqual([at(4), ["halt 1"]]);
});

test("a squad sees, remembers, sums up and takes orders", () => {
  const world = new World({
    tags: ["foe"],
    figures: ["health"],
    orders: ["suppress"],
    terrain: { sees: (_, to) => to.x > 0 },
  });
  const domain = new Domain(
    "{facts: {health: 5, told: {one_of: [none, suppress]}}, blackboard: {seen: entity, recalled: entity}, channels: {orders: text}}",
  );
  const type = new AgentType(domain, {
    world,
    sights: [{ tags: "foe", feeds: { entity: "seen" } }],
    memory: { halfLife: 60, feeds: { entity: "recalled" } },
    squadMember: { feeds: { order: "told", orders: "orders" } },
  });
  const crowd = new Crowd({ world });
  const [, second] = [1, 2].map((entity) => {
    world.add({ entity });
    world.setSquad(entity, 7);
    return crowd.add(type, { entity });
  });
  world.add({ entity: 8, tags: "foe", position: at(-1) });
  world.add({ entity: 9, tags: "foe", position: at(5) });
  const squad = crowd.squad(7);
  squad.order("suppress", { target: 9 });
  play(crowd, 1);
  expect(["seen", "recalled", "told"].map((name) => second.get(name))).toEqual([9, 9, "suppress"]);
  expect([squad.recall(8), squad.figure("health")]).toMatchObject([
    undefined,
    { count: 2, sum: 10 },
  ]);
  squad.report({ entity: 8, position: at(-1), confidence: 0.5 });
  expect(squad.recall(8)).toEqual({ entity: 8, position: at(-1), confidence: 0.5 });
  expect([
    world.answer(2),
    squad.answer(2, "done"),
    world.answer(2),
    squad.answer(1, "done"),
  ]).toEqual(["pending", true, "done", false]);
  world.makeLeader(2);
  expect([world.squad(2), world.rank(2), world.rank(1)]).toEqual([7, 0, 1]);
});
