import type { Kind, Parameter } from "../../src/api/types";

/** Each parameter as "name type accepts". */
function kind(name: string, children: Kind["children"], ...specs: string[]): [string, Kind] {
  const parameters = specs.map((spec) => {
    const [key = "", type = "", accepts = "anything"] = spec.split(" ");
    return { name: key, type: type.replaceAll("_", " "), accepts, note: "" } as Parameter;
  });
  return [
    name,
    { name, children, parameters, builtIn: name !== "say", category: "", sentence: "", note: "" },
  ];
}

export const KINDS = new Map([
  kind("sequence", "some"),
  kind("parallel", "some", "successes whole"),
  kind("guard", "one", "condition flag"),
  kind("wait", "none", "seconds real"),
  kind("set", "none", "variable flag variable", "value flag"),
  kind("send", "none", "channel flag variable", "payload flag"),
  kind("subtree", "none", "tree text", "one_of list_of_texts constant"),
  kind("say", "none", "line text constant", "mood text"),
]);
export const TREE = { section: "trees", name: "t" } as const;
