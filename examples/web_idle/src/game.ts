import { type Agent, AgentType, Crowd, Domain } from "goap-wasm";
import rules from "./meadow.yaml?raw";

export interface Game {
  crowd: Crowd;
  keeper: Agent;
}

/** In the order of their prices. */
export const BUILDINGS = {
  jar: "Jar",
  lantern: "Lantern",
  willow: "Willow",
  pond: "Pond",
  lighthouse: "Lighthouse",
  moon: "Moon",
};

export function newGame(): Game {
  const crowd = new Crowd();
  const domain = new Domain(rules, { name: "meadow.yaml" });
  // Starting over is for the player to decide. A tap asks no check.
  const keeper = crowd.add(
    new AgentType(domain, { mode: "fast", actions: { dawn: { check: () => false } } }),
  );
  return { crowd, keeper };
}
