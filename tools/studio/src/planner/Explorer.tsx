import { useEffect, useMemo } from "react";
import { domainText } from "../store/analysis";
import { useStore } from "../store/store";
import { Empty } from "../ui/Panel";
import { DeclarationInspector } from "./DeclarationInspector";
import { DomainCanvas } from "./DomainCanvas";
import { DomainLists } from "./DomainLists";
import { PlanPanel } from "./PlanPanel";
import { ask, questionOf, useExplorer } from "./what-if";

export function Explorer() {
  const document = useStore((state) => state.document);
  const domain = useStore((state) => state.domain);
  const sought = useStore((state) => state.sought);
  const { goal, facts, disabled, selected } = useExplorer();
  const text = useMemo(() => domainText(document), [document]);

  useEffect(() => {
    if (domain) ask(text, questionOf(domain, { goal, facts, disabled }));
  }, [text, domain, goal, facts, disabled]);

  useEffect(() => {
    if (!sought) return;
    useExplorer.setState({ selected: sought.slice(0, 2).join("/") });
    useStore.setState({ sought: undefined });
  }, [sought]);

  return (
    <main>
      {domain && <DomainLists domain={domain} />}
      {domain ? (
        <DomainCanvas domain={domain} />
      ) : (
        <Empty title="No domain yet">If the file has errors, they are listed below.</Empty>
      )}
      <aside className="inspector">
        {domain && <PlanPanel domain={domain} />}
        {selected && <DeclarationInspector key={selected} id={selected} />}
      </aside>
    </main>
  );
}
