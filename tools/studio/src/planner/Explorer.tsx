import { useEffect, useMemo } from "react";
import { domainText } from "../store/analysis";
import { useStore } from "../store/store";
import { Empty } from "../ui/Panel";
import * as y from "../yaml/value";
import { DeclarationInspector } from "./DeclarationInspector";
import { DomainCanvas } from "./DomainCanvas";
import { DomainLists } from "./DomainLists";
import { FILE, idAt } from "./declarations";
import { FileInspector } from "./FileInspector";
import { SORTS } from "./keys";
import { PlanPanel } from "./PlanPanel";
import { Welcome } from "./Welcome";
import { ask, questionOf, useExplorer } from "./what-if";

export function Explorer() {
  const document = useStore((state) => state.document);
  const domain = useStore((state) => state.domain);
  const sought = useStore((state) => state.sought);
  const { goal, facts, disabled, selected } = useExplorer();
  const text = useMemo(() => domainText(document), [document]);

  useEffect(() => {
    if (!domain) return;
    const question = questionOf(domain, { goal, facts, disabled });
    if (goal !== "" && !question.goal) useExplorer.setState({ goal: "" });
    else void ask(text, question);
  }, [text, domain, goal, facts, disabled]);

  useEffect(() => {
    if (!sought) return;
    useExplorer.setState({ selected: idAt(sought) });
    useStore.setState({ sought: undefined });
  }, [sought]);

  const isBlank = Object.keys(SORTS).every((sort) => y.isEmpty(y.get(document.root, sort)));
  return (
    <main>
      <DomainLists domain={domain} />
      {isBlank && <Welcome />}
      {!isBlank && domain && <DomainCanvas domain={domain} />}
      {!isBlank && !domain && (
        <Empty title="The file has errors">Click one in the list below to mend it.</Empty>
      )}
      {selected === FILE ? <FileInspector /> : selected && <DeclarationInspector id={selected} />}
      {!isBlank && domain && (
        <aside className="inspector">
          <PlanPanel domain={domain} />
        </aside>
      )}
    </main>
  );
}
