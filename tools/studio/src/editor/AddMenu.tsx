import { Fragment, type KeyboardEvent, useState } from "react";
import type { Point } from "../model/node";
import { matches } from "../ui/fields";
import type { MenuItem } from "./surface";

interface Props {
  items: MenuItem[];
  at: Point;
  onPick: (item: MenuItem) => void;
  onClose: () => void;
}

const SIZE = { width: 400, maxHeight: 440 };
const showModal = (dialog: HTMLDialogElement | null) => dialog?.showModal();
const keepInView = (item: HTMLElement | null) => item?.scrollIntoView({ block: "nearest" });

/** By category, or while searching by how well the name fits. */
function ranked(items: MenuItem[], search: string): MenuItem[] {
  const categories = items.map((item) => item.category);
  const rank = ({ name, category }: MenuItem) => {
    if (search === "") return categories.indexOf(category);
    return name === search ? 0 : name.startsWith(search) ? 1 : matches(name, search) ? 2 : 3;
  };
  const found = items.filter((item) =>
    matches(`${item.name} ${item.category} ${item.text}`, search),
  );
  return found.sort((a, b) => rank(a) - rank(b));
}

export function AddMenu({ items, at, onPick, onClose }: Props) {
  const [search, setSearch] = useState("");
  const [active, setActive] = useState(0);
  const found = ranked(items, search.trim());
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const item = found[active];
    if (step) setActive(Math.max(0, Math.min(active + step, found.length - 1)));
    else if (event.key === "Enter" && item) onPick(item);
    else return;
    event.preventDefault();
  };
  const left = Math.max(0, Math.min(at.x, innerWidth - SIZE.width));
  const top = Math.max(0, Math.min(at.y, innerHeight - SIZE.maxHeight));
  return (
    <dialog
      ref={showModal}
      className="menu"
      aria-label="Add"
      style={{ left, top, ...SIZE }}
      onClose={onClose}
      onKeyDown={onKeyDown}
      onPointerDown={(event) => event.target === event.currentTarget && onClose()}
    >
      <input
        aria-label="Search nodes"
        placeholder="Search…"
        value={search}
        onChange={(event) => {
          setSearch(event.target.value);
          setActive(0);
        }}
      />
      <div>
        {found.map((item, i) => (
          <Fragment key={`${item.category}/${item.name}`}>
            {search === "" && item.category !== found[i - 1]?.category && <h3>{item.category}</h3>}
            <button
              type="button"
              className={`item dotted ${item.look}`}
              aria-label={item.name}
              aria-current={i === active}
              ref={i === active ? keepInView : undefined}
              onClick={() => onPick(item)}
            >
              <b>{item.name}</b> <span>{item.text}</span>
            </button>
          </Fragment>
        ))}
        {found.length === 0 && <p className="hint">Nothing of that name.</p>}
      </div>
    </dialog>
  );
}
