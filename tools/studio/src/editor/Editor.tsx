import { placeName } from "../model/place";
import { useStore } from "../store/store";
import { Empty } from "../ui/Panel";
import { BlackboardPanel } from "./BlackboardPanel";
import { addDefinition, LibraryPanel } from "./LibraryPanel";
import { Workbench } from "./Workbench";

export function Editor() {
  const place = useStore((state) => state.place);
  return (
    <main>
      <aside>
        <LibraryPanel />
        <BlackboardPanel />
      </aside>
      {place ? (
        <Workbench key={placeName(place)} place={place} />
      ) : (
        <Empty title="No trees or machines yet">
          <button type="button" className="primary" onClick={() => addDefinition("trees")}>
            Start a tree
          </button>
        </Empty>
      )}
    </main>
  );
}
