// The names in an expression's text.

// Quoted text, or a name or a number with the parenthesis that would make it a function. An
// object's fact is one name, with its dot.
const TOKEN =
  /"[^"]*"|'[^']*'|((?:[\p{L}\p{M}\p{N}_$]|(?<=\$)\{[^}]*\}|(?<=[\p{L}\p{M}\p{N}_}])\.(?=[\p{L}_$]))+)(\s*\()?/gu;
const OPERATORS = ["and", "or", "not"];

/** Changes each name and number. A template's `$variable` is part of the name around it. */
export function mapWords(text: string, change: (word: string) => string): string {
  return text.replace(TOKEN, (all, word?: string, call?: string) =>
    word === undefined || call ? all : change(word),
  );
}

/** The library composes accents, and a file may not have. */
export const sameName = (a: string, b: string): boolean => a.normalize() === b.normalize();

export const renameWord = (text: string, from: string, to: string): string =>
  mapWords(text, (word) => (sameName(word, from) ? to : word));

/** Whether the text could be an expression over those names, as a sentence could not. */
export function isExpression(text: string, names: ReadonlySet<string>): boolean {
  const isOperand = (word: string) =>
    names.has(word.normalize()) || /^(\d.*|true|false|yes|no|on|off|none)$/i.test(word);
  const shape = text
    .replace(/(?<![\p{L}_])\d*\.\d+|\d+\.(?!\d)/gu, "0")
    .replace(TOKEN, (_, word?: string, call?: string) => {
      if (word !== undefined && OPERATORS.includes(word)) return word === "not" ? "!" : "+";
      return call ? "" : word === undefined || isOperand(word) ? "x" : "?";
    });
  return /^[-+!]*x(([-+*/%,]|[<>=!]?=|[<>]|&&|\|\|)[-+!]*x)*$/.test(shape.replace(/[\s()]/g, ""));
}
