// Keeps the library's view of the text up to date.

import * as api from "../api/client";
import type { Diagnostic, Report } from "../api/types";
import { withLooseAsTrees } from "../model/loose";
import { SECTIONS } from "../model/place";
import { relink } from "../yaml/links";
import { type Document, parse, pathAt } from "../yaml/parse";
import { print } from "../yaml/print";
import * as y from "../yaml/value";
import { studioAdvice } from "./advice";
import { latestOnly } from "./latest";
import { complain, type Problem, useStore } from "./store";

/** The text without its trees and machines, so that an unfinished one does not stop planning. */
export function domainText(document: Document): string {
  const root = SECTIONS.reduce((file, key) => y.set(file, [key], undefined), document.root);
  return y.isEmpty(root) ? "format: 1" : print(document, relink(root, "exact").root);
}

function problemsOf({ errors, warnings }: Report, document: Document): Problem[] {
  const placed = (severity: Problem["severity"]) => (found: Diagnostic) => {
    const path = pathAt(document, found.line, found.column);
    return { line: found.line, message: studioAdvice(found.message), severity, path };
  };
  return [...errors.map(placed("error")), ...warnings.map(placed("warning"))];
}

/** They are warnings, since the file loads all the same. That one lacks children is no news. */
async function looseProblems(document: Document): Promise<Problem[]> {
  const [file, paths] = withLooseAsTrees(document.root);
  if (paths.size === 0) return [];
  const trial = parse(print(document, relink(file, "exact").root));
  return problemsOf((await api.check(trial.text)).report, trial).flatMap(({ path, message }) => {
    const [section, tree, key, ...rest] = path;
    const node = section === "trees" && key === "root" && paths.get(String(tree));
    if (!node || message.includes("has no child")) return [];
    const text = `in a loose node: ${message.replace(/ (in|of) "loose_node\w*"/, "")}`;
    return [{ severity: "warning", message: text, path: [...node, ...rest] }];
  });
}

const check = latestOnly(
  async (document: Document) => {
    const [{ report, origins, constants }, loose] = await Promise.all([
      api.check(y.isEmpty(document.root) ? "format: 1" : document.text),
      looseProblems(document),
    ]);
    useStore.setState({
      problems: [...problemsOf(report, document), ...loose],
      origins,
      constants: constants.map((it) => ({ ...it, path: pathAt(document, it.line, it.column) })),
      checkedText: document.text,
    });
  },
  (error) => error instanceof api.Offline || complain(error),
);

// The check says what is wrong with a domain that cannot be described.
const describe = latestOnly(async (text: string) => {
  useStore.setState({ domain: await api.describe(text) });
});

export function keepAnalyzing(): void {
  let described: string | undefined;
  const analyze = (document: Document) => {
    check(document);
    const text = domainText(document);
    if (text !== described) describe(text);
    described = text;
  };
  analyze(useStore.getState().document);
  useStore.subscribe(({ document, offline }, before) => {
    const back = before.offline && !offline;
    if (back) described = undefined;
    if (back || document !== before.document) analyze(document);
  });
}

export const problemsUnder = (problems: readonly Problem[], path: y.Path) =>
  problems.filter((problem) => y.startsWith(problem.path, path));

export const useProblemsUnder = (path: y.Path): Problem[] =>
  problemsUnder(
    useStore((state) => state.problems),
    path,
  );
