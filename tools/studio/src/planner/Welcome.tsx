import { addDefinition } from "../editor/LibraryPanel";
import { edit } from "../store/history";
import { useStore } from "../store/store";
import { Empty } from "../ui/Panel";
import { parse } from "../yaml/parse";
import * as y from "../yaml/value";
import { addDeclaration } from "./declarations";

const EXAMPLE = `facts:
  gold: {start: 10.0, rate: income}
  n_$b:
    for: &shop
      - {b: mill, base: 10.0, gives: 1}
      - {b: mine, base: 500.0, gives: 20}
    start: 0
derived:
  growth: 1.15
  income: {for: *shop, sum: n_$b * $gives}
  price_$b: {for: *shop, is: "$base * pow(growth, n_$b)"}
actions:
  buy_$b:
    for: *shop
    needs: [gold >= price_$b]
    effects: [gold -= price_$b, n_$b += 1]
goals:
  rich: {wants: [gold >= 1e6], minimize: time, once: true}
`;

function bare(value: y.Value): y.Value {
  if (value.kind === "scalar") return value;
  return {
    kind: value.kind,
    entries: value.entries.map((it) => ({ key: it.key, value: bare(it.value) })),
  };
}

function startExample(): void {
  const example = parse(EXAMPLE).root;
  // JSON has none of the ways in which that is written.
  const { document, session } = useStore.getState();
  const entries = y.pairsOf(
    document.json || /\.json$/i.test(session?.name ?? "") ? bare(example) : example,
  );
  edit((file) => ({
    ...(file as y.Collection),
    entries: [
      ...y.pairsOf(file).filter((it) => !entries.some(({ key }) => key === it.key)),
      ...entries,
    ],
  }));
}

function startTree(): void {
  addDefinition("trees");
  useStore.setState({ view: "editor" });
}

/** For a file that declares nothing to plan with. */
export function Welcome() {
  return (
    <Empty title="Nothing to plan with yet">
      <p>
        A game has facts such as gold, actions that change them, and goals.
        <br />
        Add each with its + on the left, or look at an example first.
      </p>
      <div className="row">
        <button type="button" className="primary" onClick={() => addDeclaration("facts")}>
          Add a fact
        </button>
        <button type="button" onClick={startExample}>
          Start with a small idle game
        </button>
        <button type="button" onClick={startTree}>
          Start a tree
        </button>
      </div>
    </Empty>
  );
}
