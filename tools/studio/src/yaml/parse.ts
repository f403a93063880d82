import * as yaml from "yaml";
import { lexemesOf } from "./lexemes";
import {
  type Anchor,
  type Collection,
  type Entry,
  isEmpty,
  itemsOf,
  MERGE_KEY,
  map,
  mergedEntries,
  nothing,
  type Path,
  scalar,
  type Value,
  writtenEntries,
} from "./value";

export interface Document {
  readonly text: string;
  readonly root: Value;
  /** What stands before and after the root, such as a byte-order mark and comments. */
  readonly prefix: string;
  readonly suffix: string;
  readonly column: number;
  readonly newline: string;
  readonly json: boolean;
}

// As the library's limit. Aliases can make a small file stand for a huge one.
const MAX_VALUES = 4_000_000;
const TRIVIA = /(?:\s+|#.*)*/y;
const REST_OF_LINE = /[ \t]*(?:#.*)?/y;
const ANCHOR_AND_TAG = /(?:[ \t]*(?:!<\S*>|[&!][^\s,[\]{}]*)){0,2}/y;
const JSON_START = /^\s*(\{|\/\/|\/\*)/;
const JSON_STRING_OR_COMMENT = /"(?:\\.|[^"\\])*"|\/\/.*|\/\*[\s\S]*?\*\//g;

type Node = yaml.ParsedNode;
type Container = yaml.YAMLMap.Parsed | yaml.YAMLSeq.Parsed;

interface Read {
  value: Value;
  end: number;
  anchor?: Anchor;
  alias?: Anchor;
}

const lineAt = (text: string, offset?: number) => text.slice(0, offset).split("\n").length;

/** As the library reads it. The tags are those of YAML itself. */
function scalarOf({ type, source, tag = "" }: yaml.Scalar.Parsed): Value {
  const isNull = tag === "" && type === "PLAIN" && /^(~|null|Null|NULL)$/.test(source);
  if (isNull || tag.endsWith(":null")) return nothing;
  return scalar(tag.endsWith(":float") && /^[-+\d]+$/.test(source) ? `${source}.0` : source);
}

const isBlock = (node: Node | null) => yaml.isCollection(node) && !node.flow;

/** Cuts the text along the places that the YAML parser has found. */
class Reader {
  private readonly anchors = new Map<string, { anchor: Anchor; value: Value; size: number }>();
  private count = 0;

  constructor(
    private readonly text: string,
    private readonly parsed: string,
  ) {}

  /** `from` is where the lead of a block's first entry begins. */
  read(node: Node, from: number, column: number): Read {
    const before = this.count++;
    const read = this.readBare(node, from, column);
    if (this.count > MAX_VALUES) throw new Error("the file stands for too many values");
    if (!node.anchor) return read;
    const anchor = { name: node.anchor };
    this.anchors.set(node.anchor, { anchor, value: read.value, size: this.count - before });
    return { ...read, anchor };
  }

  columnAt(offset: number): number {
    const line = this.text.lastIndexOf("\n", offset - 1) + 1;
    return offset - line - (line === 0 && this.text.startsWith("\ufeff") ? 1 : 0);
  }

  private readBare(node: Node, from: number, column: number): Read {
    let end = node.range[1];
    if (yaml.isCollection(node)) {
      const read = node.flow ? this.readFlow(node, column) : this.readBlock(node, from);
      return read.value.kind === "map" ? { ...read, value: this.resolve(read.value) } : read;
    }
    if (yaml.isAlias(node)) {
      const anchor = this.anchors.get(node.source);
      if (!anchor) throw new Error(`*${node.source} refers to nothing before it`);
      this.count += anchor.size;
      return { value: anchor.value, end, alias: anchor.anchor };
    }
    while (end > node.range[0] && /\s/.test(this.text.charAt(end - 1))) end--;
    return { value: scalarOf(node), end };
  }

  /** Checks a map's keys, and replaces `<<` by the entries that it brings in. */
  private resolve(written: Collection): Collection {
    const fail = ({ source }: Entry, cause: string) =>
      new Error(`${cause} at line ${lineAt(this.text, source?.offset)}`);
    const keys = new Set<string>();
    for (const entry of written.entries) {
      if (keys.has(entry.key.normalize())) throw fail(entry, `duplicate key "${entry.key}"`);
      keys.add(entry.key.normalize());
    }
    const merge = written.entries.find(({ key }) => key === MERGE_KEY);
    if (!merge) return written;
    if (itemsOf(merge.value).some(({ value }) => value.kind !== "map" && !isEmpty(value))) {
      throw fail(merge, "<< merges something that has no keys");
    }
    const inherited = mergedEntries(merge.value)
      .filter(({ key }) => !keys.has(key.normalize()))
      .map((entry) => ({ ...entry, inherited: entry.value }));
    return {
      ...written,
      merge,
      entries: written.entries.flatMap((it) => (it === merge ? inherited : it)),
    };
  }

  private readBlock(node: Container, from: number): Read {
    const entries: Entry[] = [];
    let end = from;
    for (const item of node.items) {
      const start = this.skip(TRIVIA, end);
      const read = this.readEntry(item, false, end, start, this.columnAt(start), entries.length);
      entries.push(read.entry);
      end = read.end;
    }
    return { value: { kind: yaml.isMap(node) ? "map" : "list", entries, style: "block" }, end };
  }

  private readFlow(node: Container, column: number): Read {
    // A map of one pair needs no braces in a list.
    const bracketed = yaml.isSeq(node) || this.text[node.range[0]] === "{";
    const entries: Entry[] = [];
    let end = node.range[0] + (bracketed ? 1 : 0);
    for (const item of node.items) {
      if (entries.length > 0) end = this.skip(TRIVIA, end) + 1;
      const read = this.readEntry(item, true, end, this.skip(TRIVIA, end), column, entries.length);
      entries.push(read.entry);
      end = read.end;
    }
    const value: Collection = { kind: yaml.isMap(node) ? "map" : "list", entries, style: "flow" };
    if (!bracketed) return { value, end };

    const blank = (entry?: Entry) => /(\r?\n)?[ \t]*$/.exec(entry?.source?.lead ?? "")?.[0] ?? "";
    const open = blank(entries[0]);
    const between = blank(entries[1]) || open || " ";
    const last = entries.at(-1)?.source;
    const close = this.text.slice(last ? last.offset + last.text.length : end, node.range[1] - 1);
    return { value: { ...value, spacing: { open, between, close, column } }, end: node.range[1] };
  }

  private readEntry(
    item: Container["items"][number],
    flow: boolean,
    from: number,
    start: number,
    column: number,
    index: number,
  ): { entry: Entry; end: number } {
    const pair = yaml.isPair<Node, Node | null>(item) ? item : undefined;
    const given = pair ? pair.value : (item as Node);
    const node = given && given.range[1] > given.range[0] ? given : null;
    let key = "";
    let headEnd = flow ? start : start + 1;
    if (pair) {
      if (!yaml.isScalar(pair.key)) throw new Error("a key must be a name");
      key = pair.key.source;
      const colon = this.skip(TRIVIA, pair.key.range[1]);
      headEnd = this.text[colon] === ":" ? colon + 1 : pair.key.range[1];
    }
    const markStart = headEnd;
    // A value that is a negation begins with a `!` too.
    const marksEnd = Math.min(this.skip(ANCHOR_AND_TAG, headEnd), node?.range[0] ?? Infinity);
    if (given?.anchor || given?.tag) headEnd += this.text.slice(headEnd, marksEnd).trimEnd().length;

    const lineEnd = this.skip(REST_OF_LINE, headEnd);
    const below = isBlock(node) && /[\r\n]/.test(this.text.charAt(lineEnd));
    const valueStart = !node ? headEnd : isBlock(node) ? lineEnd : node.range[0];
    const read = given && (node || given.anchor) ? this.read(given, valueStart, column) : undefined;
    const { value, end: valueEnd } = node && read ? read : { value: nothing, end: headEnd };
    const end = isBlock(node)
      ? valueEnd
      : flow
        ? this.flowEnd(valueEnd)
        : this.skip(REST_OF_LINE, valueEnd);
    const inner =
      isBlock(node) && value.kind !== "scalar" ? writtenEntries(value)[0]?.source : undefined;
    const gap = below ? "" : this.text.slice(headEnd, valueStart);
    // A text that is written as a block can have a comment on its first line.
    const header = /^[|>]\S*([ \t]+#.*)/.exec(
      node ? this.text.slice(valueStart, valueEnd) : "",
    )?.[1];
    const source = {
      key,
      value,
      anchor: read?.anchor,
      alias: read?.alias,
      container: pair ? ("map" as const) : ("list" as const),
      flow,
      first: index === 0,
      lead: this.text.slice(from, start),
      head: this.text.slice(start, markStart),
      mark: this.text.slice(markStart, headEnd),
      gap: gap.replace(/^([ \t]*)&\S+[ \t]*/m, "$1"),
      tail: below ? this.text.slice(headEnd, lineEnd) : (header ?? this.text.slice(valueEnd, end)),
      text: this.text.slice(start, end),
      offset: start,
      column,
      step: inner && inner.column - column,
    };
    return { entry: { key, value, source }, end };
  }

  /** What stands between an entry and its comma is the entry's. */
  private flowEnd(valueEnd: number): number {
    const next = this.skip(TRIVIA, valueEnd);
    return this.text[next] === "," ? next : valueEnd;
  }

  private skip(pattern: RegExp, from: number): number {
    pattern.lastIndex = from;
    return from + (pattern.exec(this.parsed)?.[0].length ?? 0);
  }
}

function parseYaml(text: string): Node | null {
  const parser = new yaml.Parser();
  const tokens = [...lexemesOf(text)].flatMap((lexeme) => [...parser.next(lexeme)]);
  const composer = new yaml.Composer({ schema: "failsafe", uniqueKeys: false });
  const [first, second] = composer.compose([...tokens, ...parser.end()], true, text.length);
  const error = first?.errors[0];
  if (error) throw new Error(`${error.message} at line ${lineAt(text, error.pos[0])}`);
  if (second) throw new Error(`a second document at line ${lineAt(text, second.range[0])}`);
  return first?.contents ?? null;
}

/** Throws at a syntax error or a duplicate key, with its line in the message. */
export function parse(text: string): Document {
  if (/\r(?!\n)/.test(text))
    throw new Error("a line ends in CR alone; save the file with LF or CRLF");
  // JSON is YAML once its comments are blanked out.
  const json = JSON_START.test(text);
  const blank = (it: string) => (it[0] === '"' ? it : it.replace(/./g, " "));
  const parsed = json ? text.replace(JSON_STRING_OR_COMMENT, blank) : text;
  const top = parseYaml(parsed);

  const newline = /\r?\n/.exec(text)?.[0] ?? "\n";
  if (!top || top.range[0] === top.range[1]) {
    const prefix = /(^\ufeff?|\n)$/.test(text) ? text : text + newline;
    return { text, root: map(), prefix, suffix: newline, column: 0, newline, json: false };
  }
  if (!yaml.isMap(top)) throw new Error("expected keys such as facts, actions and trees");
  const reader = new Reader(text, parsed);
  const start = top.range[0];
  const column = top.flow ? 0 : reader.columnAt(start);
  const { value: root, end } = reader.read(top, start, column);
  const [prefix, suffix] = [text.slice(0, start), text.slice(end)];
  return { text, root, prefix, suffix, column, newline, json };
}

/** The innermost entry at a place that the library names. Both count from 1, in characters. */
export function pathAt(document: Document, line: number, column: number): Path {
  const { text } = document;
  let offset = text.startsWith("\ufeff") ? 1 : 0;
  for (let i = 1; i < line; i++) offset = text.indexOf("\n", offset) + 1;
  for (let i = 1; i < column; i++) offset += (text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1;

  const path: (string | number)[] = [];
  for (let value = document.root; line > 0 && value.kind !== "scalar"; ) {
    const index = value.entries.findIndex(
      ({ source }) =>
        source && offset >= source.offset && offset <= source.offset + source.text.length,
    );
    const entry = value.entries[index];
    if (!entry) break;
    path.push(value.kind === "map" ? entry.key : index);
    value = entry.value;
  }
  return path;
}
