// Keeps the library's view of the text up to date.

import * as api from "../api/client";
import type { Diagnostic } from "../api/types";
import { SECTIONS } from "../model/place";
import { relink } from "../yaml/links";
import { type Document, pathAt } from "../yaml/parse";
import { print } from "../yaml/print";
import * as y from "../yaml/value";
import { latestOnly } from "./latest";
import { complain, type Problem, useStore } from "./store";

/** The text without its trees and machines, so that an unfinished one does not stop planning. */
export function domainText(document: Document): string {
  const root = SECTIONS.reduce((file, key) => y.set(file, [key], undefined), document.root);
  return y.isEmpty(root) ? "format: 1" : print(document, relink(root, "exact").root);
}

const check = latestOnly(
  async (document: Document) => {
    const { report, origins } = await api.check(
      y.isEmpty(document.root) ? "format: 1" : document.text,
    );
    const placed = (severity: Problem["severity"]) => (found: Diagnostic) => {
      return { ...found, severity, path: pathAt(document, found.line, found.column) };
    };
    const problems = [
      ...report.errors.map(placed("error")),
      ...report.warnings.map(placed("warning")),
    ];
    useStore.setState({ problems, origins, checkedText: document.text });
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
