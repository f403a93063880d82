import * as check from "../convert/arguments.js";

/** One tag's name, or several. */
export type Tags = string | readonly string[];

/** Between the names of a world's tags and their bits. @internal */
export class TagNames {
  readonly #names: readonly string[];

  constructor(names: readonly string[]) {
    this.#names = names;
  }

  readonly bits: check.Check<bigint> = (value, name) =>
    check.texts(value, name).reduce((bits, tag) => {
      const bit = this.#names.indexOf(tag);
      if (bit < 0) throw check.unknownName("tag", tag, name, this.#names);
      return bits | (1n << BigInt(bit));
    }, 0n);

  names(bits: bigint): string[] {
    return this.#names.filter((_, bit) => (bits >> BigInt(bit)) & 1n);
  }
}
