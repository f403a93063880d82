// Files have expressions without quotes, such as `!hurt`, `[min(a, b)]` and `[${item}s]`. The YAML
// lexer splits each into several tokens, which are joined here into the one scalar that was meant.

import { CST, Lexer } from "yaml";

interface Token {
  /** That of a plain scalar, and of a block scalar's lines, is "scalar". */
  type: CST.TokenType | null;
  source: string;
}

const STANDARD_TAG = /^(!!(str|int|float|bool|null|seq|map|merge)|!<.*>)$/;
// Where a bracket is left open, the lexer closes it with an error.
const BRACKET = /^flow-(map|seq|error)-/;

function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  let atScalar = false;
  for (const source of new Lexer().lex(text)) {
    // The rest of a line that began like a block scalar comes in one piece, with its comment.
    const [, rest, space, comment] = /^(.*?)([ \t]+)(#.*)$/.exec(source) ?? [];
    const afterHeader = tokens.at(-2)?.type === "block-scalar-header" && source[0] !== "#";
    if (atScalar) tokens.push({ type: "scalar", source });
    else if (afterHeader && rest && space && comment) {
      tokens.push({ type: null, source: rest }, { type: "space", source: space });
      tokens.push({ type: "comment", source: comment });
    } else if (source !== CST.SCALAR) tokens.push({ type: CST.tokenType(source), source });
    atScalar = !atScalar && source === CST.SCALAR;
  }
  return tokens;
}

const isBlank = (token?: Token) => token !== undefined && token.source.trim() === "";

function nextWord(tokens: readonly Token[], at: number): number {
  let next = at + 1;
  while (isBlank(tokens[next])) next++;
  return next;
}

function isNegation(tokens: readonly Token[], at: number): boolean {
  const { type, source = "" } = tokens[at] ?? {};
  if (type !== "tag" || STANDARD_TAG.test(source)) return false;
  // A lone `!` negates a name, and is YAML's own before quotes.
  return source !== "!" || !/^["'|>]/.test(tokens[nextWord(tokens, at)]?.source ?? "");
}

/** Whether a plain scalar goes on after the line end at `at`, outside brackets. */
function continues(tokens: readonly Token[], at: number): boolean {
  const next = nextWord(tokens, at);
  return (
    tokens[next]?.type === "scalar" && tokens[nextWord(tokens, next)]?.type !== "map-value-ind"
  );
}

/** The index after the last token of the expression that begins at `first`. */
function expressionEnd(tokens: readonly Token[], first: number, inBrackets: boolean): number {
  let depth = 0;
  let end = first + 1;
  // Where it ends if the open parenthesis is never closed.
  let beforeComma: number | undefined;
  for (let at = first, token = tokens[at]; token; token = tokens[++at]) {
    const { type, source } = token;
    const variable = tokens[at - 1]?.source.endsWith("$") && tokens[at + 2]?.source === "}";
    if (source === "{" && variable) at += 2;
    else if (BRACKET.test(type ?? "") || type === "comment" || type === "map-value-ind") break;
    else if (type === "newline" && !inBrackets && !continues(tokens, at)) break;
    else if (type === "comma" && (depth === 0 || /^["']/.test(tokens[at + 2]?.source ?? ""))) break;
    else if (type === "comma") beforeComma ??= end;
    for (const sign of source.match(/[()]/g) ?? []) {
      depth = Math.max(0, depth + (sign === "(" ? 1 : -1));
      if (depth === 0) beforeComma = undefined;
    }
    if (!isBlank(token)) end = at + 1;
  }
  return beforeComma ?? end;
}

/** What `yaml.Parser.next` takes. */
export function* lexemesOf(text: string): Generator<string> {
  const tokens = tokensOf(text);
  let brackets = 0;
  let awaitsLines = false;
  for (let at = 0, token = tokens[at]; token; token = tokens[at]) {
    const { type } = token;
    if (BRACKET.test(type ?? "")) brackets += type?.endsWith("start") ? 1 : -1;
    const joins = isNegation(tokens, at) || (type === "scalar" && brackets > 0);
    const end = joins ? expressionEnd(tokens, at, brackets > 0) : at + 1;
    const sources = tokens.slice(at, end).map((it) => it.source);
    // The lexer takes the `||` of `!a || b` to begin a block scalar, and adds one without lines.
    if (type !== "scalar" || token.source !== "" || awaitsLines) {
      if (joins || type === "scalar") yield CST.SCALAR;
      yield sources.join("");
    }
    if (type === "block-scalar-header" || type === "scalar") awaitsLines = type !== "scalar";
    at = end;
  }
}
