// The library reads `!hurt`, `[min(a, b)]` and `[${item}s]` as expressions, and lets JSON have
// comments. The YAML parser would not, so it is given a text of the same length without them.

const SIGNS = "!,{}";
const MASKS = "\u0010\u0011\u0012\u0013";
const JSON_STRING_OR_COMMENT = /"(?:\\.|[^"\\])*"|\/\/.*|\/\*[\s\S]*?\*\//g;

const masked = (sign: string) => MASKS[SIGNS.indexOf(sign)] ?? sign;

function maskCommas(text: string): string {
  const units = text.split("");
  // For each open parenthesis, the commas since.
  let open: number[][] = [];
  units.forEach((unit, at) => {
    if (unit === "(") open.push([]);
    else if (unit === ",") open.at(-1)?.push(at);
    else if (unit === ")") for (const comma of open.pop() ?? []) units[comma] = masked(",");
    else if (open.length > 0 && "[]{}:#\"'".includes(unit)) open = [];
  });
  return units.join("");
}

export const isJson = (text: string) => /^\s*(\{|\/\/|\/\*)/.test(text);

export function mask(text: string): string {
  const plain = isJson(text)
    ? text.replace(JSON_STRING_OR_COMMENT, (it) => (it[0] === '"' ? it : it.replace(/./g, " ")))
    : text;
  return maskCommas(
    plain
      .replaceAll("!", masked("!"))
      .replace(/\$\{([\p{L}\p{N}_]*)\}/gu, (_, name) => `$${masked("{")}${name}${masked("}")}`),
  );
}

export function unmask(text: string): string {
  return [...MASKS].reduce((all, sign, i) => all.replaceAll(sign, SIGNS.charAt(i)), text);
}
