// Anchors, aliases and merge keys. Edits see values with these written out. Before printing, this
// decides which of them still say what the edited values say, and writes out the rest.

import * as y from "./value";

/** Whether an edit of an anchored value changes its aliases too, or only what the edit changed. */
export type Sharing = "spread" | "exact";

// The first entry of these has a meaning.
const ORDERED = ["states", "parameters"];

/** The entry as the definition of an anchor, as an alias of it, or as neither. */
function relinked(entry: y.Entry, link: Pick<y.Source, "anchor" | "alias">): y.Entry {
  const { source } = entry;
  if (!source || (source.anchor === link.anchor && source.alias === link.alias)) return entry;
  const { anchor, alias } = link;
  return { ...entry, source: { ...source, anchor, alias, mark: "", value: undefined } };
}

class Linker {
  /** The anchors through which the edit reaches other places. */
  readonly spread = new Set<string>();
  private readonly seen = new Set<y.Anchor>();
  /** What each name stands for at the present place of the new text. */
  private readonly defined = new Map<string, { anchor: y.Anchor; value: y.Value }>();

  constructor(private readonly sharing: Sharing) {}

  value(value: y.Value, key: string): y.Value {
    if (value.kind === "scalar") return value;
    if (!value.merge) return y.mapEntries(value, (entry) => this.entry(entry, this.sharing));
    const written = y.writtenEntries(value);
    const entries = written.flatMap((entry) =>
      entry === value.merge ? this.merge(entry, value, key) : [this.entry(entry, this.sharing)],
    );
    const unchanged = y.sameEntries(entries, written);
    return unchanged ? value : { ...value, entries, merge: undefined };
  }

  private entry(entry: y.Entry, sharing: Sharing): y.Entry {
    const { source, value } = entry;
    const link = source?.alias ?? source?.anchor;
    const inner = () => y.withValue(entry, this.value(value, entry.key));
    if (!source || !link) return inner();

    const now = this.defined.get(link.name);
    const equal = now !== undefined && y.same(value, now.value);
    const follows = sharing === "spread" && this.followed(entry) !== undefined;
    if ((source.alias || now?.anchor === link) && (equal || follows)) {
      if (!equal) this.spread.add(link.name);
      return relinked(y.withValue(entry, source.value ?? value), { alias: link });
    }
    // If the anchor is gone, or now comes later, its first alias takes it over.
    const defines = !this.seen.has(link) && (!source.alias || value === source.value);
    if (!defines) return relinked(inner(), {});
    this.seen.add(link);
    // The name means the new value from its start on, and a value cannot contain itself.
    this.defined.delete(link.name);
    const result = relinked(inner(), { anchor: link });
    this.defined.set(link.name, { anchor: link, value });
    return result;
  }

  /** What an untouched alias now stands for. Removing a value does not remove its copies. */
  private followed({ source, value }: y.Entry): y.Value | undefined {
    const now = source?.alias && this.defined.get(source.alias.name);
    const follows = now && now.anchor === source.alias && value === source.value;
    return follows && !y.isEmpty(now.value) ? now.value : undefined;
  }

  /** What to write in place of a map's `<<`: that, and the keys that must now override it. */
  private merge(old: y.Entry, owner: y.Collection, ownerKey: string): y.Entry[] {
    const exact = this.sharing === "exact";
    const inherited = owner.entries.filter((entry) => entry.inherited);
    const mapSources = (entry: y.Entry, change: (source: y.Entry) => y.Entry) =>
      entry.value.kind === "list" && !entry.source?.alias
        ? y.withValue(entry, y.mapEntries(entry.value, change))
        : change(entry);
    // A map that is written under `<<` itself has no other place in which to be renamed.
    const inPlace = (source: y.Entry) => {
      const edited = (value: y.Value, key: string) =>
        inherited.find((it) => it.key === key && it.inherited === value)?.value ?? value;
      return source.source?.alias ? source : y.withValue(source, y.mapValues(source.value, edited));
    };
    const merge = exact ? mapSources(old, inPlace) : old;
    const followed = (source: y.Entry) => {
      const now = this.followed(source);
      return now?.kind === source.value.kind ? now : undefined;
    };
    const present = mapSources(merge, (it) => y.withValue(it, followed(it) ?? it.value));
    const given = new Map(y.mergedEntries(present.value).map((it) => [it.key, it.value]));

    const keys = new Set(owner.entries.map(({ key }) => key));
    const wanted = y.mergedEntries((exact ? present : old).value).every(({ key }) => keys.has(key));
    if (!wanted) return inherited.map((entry) => this.entry(entry, this.sharing));

    const overrides = inherited.filter(({ key, value, inherited: before }) => {
      const now = given.get(key);
      return !(now && y.same(value, now)) && (exact || value !== before);
    });
    const leads = ORDERED.includes(ownerKey) && overrides[0] === owner.entries[0];
    const own = (entries: y.Entry[]) =>
      entries.map(({ key, value }) => ({ key, value: this.value(value, key) }));
    return [
      ...own(overrides.splice(0, leads ? 1 : 0)),
      mapSources(merge, (source) => this.entry(source, followed(source) ? "spread" : "exact")),
      ...own(overrides),
    ];
  }
}

/** The values as they can be printed, and the anchors through which the edit changes more. */
export function relink(root: y.Value, sharing: Sharing): { root: y.Value; spread: string[] } {
  const linker = new Linker(sharing);
  return { root: linker.value(root, ""), spread: [...linker.spread] };
}

/** For a copy, which must not take an anchor from its original. */
export function withoutAnchors(entry: y.Entry): y.Entry {
  const { value, source } = entry;
  if (source?.alias) return entry;
  const bare = source?.anchor ? relinked(entry, {}) : entry;
  if (value.kind === "scalar") return bare;
  const entries = value.entries.map((it) => (it.inherited ? it : withoutAnchors(it)));
  const merge = value.merge && withoutAnchors(value.merge);
  const unchanged = merge === value.merge && y.sameEntries(entries, value.entries);
  return unchanged ? bare : { ...bare, value: { ...value, entries, merge } };
}
