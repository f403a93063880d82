import type { Document } from "./parse";
import { type Collection, type Entry, type Source, type Value, writtenEntries } from "./value";

const INDENT = 2;
const PLAIN = /^(?:[\p{L}\p{N}_($.+]|-\S)[\p{L}\p{M}\p{N}\p{P}\p{S} ]*$/u;
const NEVER_PLAIN = /: | #|[: ]$|^(null|Null|NULL|---.*|\.\.\..*)$/;
const FLOW_SIGNS = /[[\]{},:?#]/;
const JSON_BARE = /^(true|false|-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?)$/;

const hasComment = (trivia: string) => /\S/.test(trivia);

/** Moves every line but the first sideways. */
function shift(text: string, by: number): string {
  if (by === 0) return text;
  return text.replace(/\n( *)(?![ \r\n])/g, (_, spaces: string) => {
    return `\n${" ".repeat(Math.max(0, spaces.length + by))}`;
  });
}

/** A block cannot stand between brackets without losing its comments. */
function holdsBlock(value: Value): boolean {
  if (value.kind === "scalar" || value.entries.length === 0) return false;
  if (value.style === "block") return true;
  return writtenEntries(value).some(({ value: inner, source }) => {
    const commented = source && !source.flow && hasComment(source.lead + source.tail);
    return commented || (!source?.alias && holdsBlock(inner));
  });
}

/** The head with the entry's anchor. `kept` is the entry's source, if its manner still fits. */
function marked(head: string, { source }: Entry, kept: Source | undefined): string {
  if (!source?.anchor) return head;
  return head + (kept?.mark || `${head && " "}&${source.anchor.name}`);
}

const aliasOf = ({ source }: Entry) => source?.alias && `*${source.alias.name}`;

class Printer {
  constructor(private readonly document: Document) {}

  isBlock(value: Value): value is Collection & { style?: "block" } {
    if (this.document.json || value.kind === "scalar" || value.entries.length === 0) return false;
    return value.style !== "flow" || holdsBlock(value);
  }

  /** With `compact`, the first entry goes on the present line. */
  block(value: Collection, column: number, compact: boolean): string {
    const lines = writtenEntries(value).map((entry, i) => {
      const lead = this.blockLead(entry, column);
      const bare = i === 0 && compact && !hasComment(lead);
      return (bare ? "" : lead) + this.blockEntry(entry, value.kind, column);
    });
    return lines.join("");
  }

  inline(value: Value, column: number, inFlow: boolean): string {
    if (value.kind === "scalar") return this.scalar(value.text, inFlow);
    const { spacing } = value;
    const moved = (text: string) => shift(text, column - (spacing?.column ?? column));
    const parts = writtenEntries(value).map((entry, i) => {
      const source = entry.source?.flow ? entry.source : undefined;
      const lead =
        source && (hasComment(source.lead) || (i > 0 && !source.first))
          ? shift(source.lead, column - source.column)
          : moved(i === 0 ? (spacing?.open ?? "") : (spacing?.between ?? " "));
      return lead + this.flowEntry(entry, value.kind, column);
    });
    const close = moved(spacing?.close ?? "");
    const inside = parts.length > 0 ? parts.join(",") + close : close.replace(/^\s*,/, "");
    return value.kind === "list" ? `[${inside}]` : `{${inside}}`;
  }

  private blockLead({ source }: Entry, column: number): string {
    const own = source?.lead.includes("\n") && (!source.flow || hasComment(source.lead));
    if (source && own && !source.flow) return shift(source.lead, column - source.column);
    const line = this.document.newline + " ".repeat(column);
    const comments = own ? (source?.lead.match(/#.*/g) ?? []) : [];
    return comments.map((comment) => line + comment).join("") + line;
  }

  private blockEntry(entry: Entry, container: Collection["kind"], column: number): string {
    const { value } = entry;
    const source =
      entry.source?.container === container && !entry.source.flow ? entry.source : undefined;
    const moved = (text = "") => shift(text, column - (source?.column ?? column));
    if (source?.key === entry.key && source.value === value) return moved(source.text);

    const head = marked(container === "list" ? "-" : this.head(entry, false), entry, source);
    const tail = source?.tail ?? /[ \t]+#.*/.exec(entry.source?.tail ?? "")?.[0] ?? "";
    const gap = source?.step === undefined ? moved(source?.gap) : "";
    const alias = aliasOf(entry);
    if (alias || !this.isBlock(value)) {
      const text = alias ?? this.inline(value, column, false);
      return head + (text && (gap || " ") + text) + tail;
    }
    const compact = head === "-" && !hasComment(tail);
    // Only a list may be level with its key.
    const least = value.kind === "list" && container === "map" ? 0 : INDENT;
    const step = Math.max(source?.step ?? INDENT, least);
    const block = this.block(value, column + step, compact);
    const onLine = compact && !/^[\r\n]/.test(block);
    return onLine
      ? head.padEnd(step) + block
      : head + tail + (hasComment(gap) ? gap.trimEnd() : "") + block;
  }

  private flowEntry(entry: Entry, container: Collection["kind"], column: number): string {
    const source =
      entry.source?.container === container && entry.source.flow ? entry.source : undefined;
    const moved = (text = "") => shift(text, column - (source?.column ?? column));
    if (source?.key === entry.key && source.value === entry.value) return moved(source.text);
    const text = aliasOf(entry) ?? this.inline(entry.value, column, true);
    const head = marked(container === "map" ? this.head(entry, true) : "", entry, source);
    // JSON needs no space after a colon, and nor does a value that stays empty.
    const tight = source && (this.document.json || (text === "" && source.gap === ""));
    const gap = head && (moved(source?.gap) || (tight ? "" : " "));
    return head + gap + (text || (container === "list" ? '""' : "")) + moved(source?.tail);
  }

  private head({ key, source }: Entry, inFlow: boolean): string {
    const kept = source?.container === "map" && source.flow === inFlow && source.head.includes(":");
    if (kept && source.key === key) return source.head;
    const name = this.document.json ? JSON.stringify(key) : this.scalar(key, inFlow) || '""';
    return `${name}:`;
  }

  private scalar(text: string, inFlow: boolean): string {
    if (this.document.json) {
      return text === "" ? "null" : JSON_BARE.test(text) ? text : JSON.stringify(text);
    }
    const splits = inFlow && FLOW_SIGNS.test(text);
    // A parenthesis that is left open would be read as a call that goes on in the next entry.
    const unbalanced = inFlow && text.split("(").length !== text.split(")").length;
    const plain = PLAIN.test(text) && !NEVER_PLAIN.test(text) && !splits && !unbalanced;
    return plain || text === "" ? text : JSON.stringify(text);
  }
}

/**
 * The document's text with another root, which `relink` has seen. What the two roots share stays
 * byte for byte.
 */
export function print(document: Document, root: Value): string {
  if (root === document.root) return document.text;
  const printer = new Printer(document);
  const body = printer.isBlock(root)
    ? printer.block(root, document.column, true)
    : document.json
      ? printer.inline(root, 0, true)
      : "";
  return document.prefix + body + document.suffix;
}
