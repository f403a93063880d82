import * as check from "./convert/arguments.js";
import { GoapError } from "./error.js";
import * as c from "./wasm/declarations.js";
import { markBroken, view, wasm } from "./wasm/module.js";
import * as scratch from "./wasm/scratch.js";

/** A string is decimal text such as "1.5e1000". */
export type BigSource = BigNumber | number | string;

const MOST_SCALE = 2 ** 43;
const UP = 2 ** 512;
const DOWN = 2 ** -512;
const ABOVE = 2 ** 256;
const LEAST = 2 ** -256;

// Two operands and a text. These functions never call back, so one place serves all calls.
let first = 0;
let second = 0;
let written = 0;

/** @internal */
export function openBigNumbers(): void {
  first = scratch.allocateLasting(2 * c.goap_big.bytes + c.GOAP_BIG_TEXT_SIZE);
  second = first + c.goap_big.bytes;
  written = second + c.goap_big.bytes;
}

/** @internal */
export function writeBig(address: number, big: BigNumber): void {
  view.setFloat64(address + c.goap_big.at.mantissa, big.mantissa, true);
  scratch.writeWhole(address + c.goap_big.at.scale, big.scale);
}

/** @internal */
export function loadBig(address: number): BigNumber {
  const { mantissa, scale } = c.goap_big.at;
  return normalized(
    scratch.loadF64(address + mantissa),
    Number(scratch.loadWhole(address + scale)),
  );
}

const decimalPlaces = check.integer(0, 14);

let normalized: (mantissa: number, scale: number) => BigNumber;

/**
 * An immutable number with a double's 53 bits and a decimal exponent of up to 1.3e15 either way. It
 * gives the bits that the library does on every platform. As with doubles, a result past the range
 * is infinite or 0, and one without a value is NaN.
 */
export class BigNumber {
  readonly #mantissa: number;
  readonly #scale: number;

  private constructor(mantissa: number, scale: number) {
    this.#mantissa = mantissa;
    this.#scale = scale;
  }

  // The four operations and comparing are IEEE arithmetic on the mantissas, as in big_number.h. A
  // call of the module would take many times as long.
  static {
    normalized = (mantissa, scale) => {
      if (mantissa === 0 || !Number.isFinite(mantissa)) return new BigNumber(mantissa + 0, 0);
      for (; Math.abs(mantissa) >= ABOVE; ++scale) mantissa *= DOWN;
      for (; Math.abs(mantissa) < LEAST; --scale) mantissa *= UP;
      if (scale > MOST_SCALE) return new BigNumber(mantissa * Number.POSITIVE_INFINITY, 0);
      return scale < -MOST_SCALE ? new BigNumber(0, 0) : new BigNumber(mantissa, scale);
    };
  }

  /** A bigint or a text with more than 53 bits becomes the nearest. */
  static from(value: BigSource | bigint): BigNumber {
    if (value instanceof BigNumber) return value;
    if (typeof value === "string" || typeof value === "bigint") return BigNumber.parse(`${value}`);
    return normalized(check.number(value, "a big number"), 0);
  }

  /** Reads decimal text such as "12", "-0.5" or "1.5e1000". */
  static parse(text: string): BigNumber {
    const status = scratch.scoped(() =>
      wasm.goap_big_parse(scratch.storeText(check.text(text, "the text")), first),
    );
    if (status === c.GOAP_OK) return loadBig(first);
    if (status === c.GOAP_BROKEN) throw markBroken("it ran out of memory");
    throw new GoapError(
      "bad_content",
      `${JSON.stringify(text)} is no decimal number, or too large`,
    );
  }

  /** The number `mantissa * 2 ** (512 * scale)`. */
  static fromParts(mantissa: number, scale: number): BigNumber {
    return normalized(check.number(mantissa, "mantissa"), Number(check.whole(scale, "scale")));
  }

  /** Equal numbers have equal parts. */
  get mantissa(): number {
    return this.#mantissa;
  }

  get scale(): number {
    return this.#scale;
  }

  add(other: BigSource): BigNumber {
    const b = BigNumber.from(other);
    return this.#plus(b.#mantissa, b.#scale);
  }

  subtract(other: BigSource): BigNumber {
    const b = BigNumber.from(other);
    return this.#plus(-b.#mantissa, b.#scale);
  }

  multiply(other: BigSource): BigNumber {
    const b = BigNumber.from(other);
    return normalized(this.#mantissa * b.#mantissa, this.#scale + b.#scale);
  }

  divide(other: BigSource): BigNumber {
    const b = BigNumber.from(other);
    return normalized(this.#mantissa / b.#mantissa, this.#scale - b.#scale);
  }

  negate(): BigNumber {
    return new BigNumber(0 - this.#mantissa, this.#scale);
  }

  abs(): BigNumber {
    return this.#mantissa < 0 ? this.negate() : this;
  }

  pow(exponent: BigSource): BigNumber {
    writeBig(second, BigNumber.from(exponent));
    wasm.goap_big_pow(this.#stored(), second, first);
    return loadBig(first);
  }

  floor(): BigNumber {
    return loadBig(this.#through(wasm.goap_big_floor));
  }

  ceil(): BigNumber {
    return loadBig(this.#through(wasm.goap_big_ceil));
  }

  /** Takes a half away from 0. */
  round(): BigNumber {
    return loadBig(this.#through(wasm.goap_big_round));
  }

  sqrt(): BigNumber {
    return loadBig(this.#through(wasm.goap_big_sqrt));
  }

  exp(): BigNumber {
    return loadBig(this.#through(wasm.goap_big_exp));
  }

  log(): number {
    return scratch.loadF64(this.#through(wasm.goap_big_log));
  }

  log10(): number {
    return scratch.loadF64(this.#through(wasm.goap_big_log10));
  }

  /** -1 if this is less, 0 if they are equal, and 1 if this is more. It throws for NaN. */
  compare(other: BigSource): -1 | 0 | 1 {
    const b = BigNumber.from(other);
    let mine = this.#mantissa;
    let theirs = b.#mantissa;
    if (this.#scale !== b.#scale && mine * theirs > 0 && Number.isFinite(mine + theirs)) {
      // They have one sign, so the larger scale has the larger size.
      if (this.#scale > b.#scale) theirs = 0;
      else mine = 0;
    }
    if (mine < theirs) return -1;
    if (mine > theirs) return 1;
    if (mine === theirs) return 0;
    throw new GoapError("refused", "a big number that is NaN cannot be compared");
  }

  equals(other: BigSource): boolean {
    const b = BigNumber.from(other);
    return this.#mantissa === b.#mantissa && this.#scale === b.#scale;
  }

  isFinite(): boolean {
    return Number.isFinite(this.#mantissa);
  }

  /** The nearest double, which may be infinite or 0. */
  toNumber(): number {
    return this.#scale === 0
      ? this.#mantissa
      : scratch.loadF64(this.#through(wasm.goap_big_to_real));
  }

  /** The shortest text that `parse` reads as the same number. */
  toString(): string {
    return this.#text(c.GOAP_NOTATION_EXACT, 0);
  }

  /** "1.23e456", and below 1000 "12.5". */
  toScientific(decimals = 2): string {
    return this.#text(c.GOAP_NOTATION_SCIENTIFIC, decimals);
  }

  /** "1.23 Qa", and from 1e306 on scientific. */
  toShortScale(decimals = 2): string {
    return this.#text(c.GOAP_NOTATION_SHORT_SCALE, decimals);
  }

  toJSON(): string {
    return this.toString();
  }

  /** Throws, because `a < b` and `a + b` would otherwise work on text. */
  valueOf(): never {
    throw new GoapError("refused", "a BigNumber has no operators; use its methods, or toNumber()");
  }

  /** @internal */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return `BigNumber(${this})`;
  }

  #plus(mantissa: number, scale: number): BigNumber {
    const mine = this.#mantissa;
    const apart = this.#scale - scale;
    if (apart === 0 || mine === 0 || !Number.isFinite(mine + mantissa)) {
      return normalized(mine + mantissa, scale);
    }
    if (mantissa === 0 || apart > 1) return this;
    if (apart === 1) return normalized(mine + mantissa * DOWN, this.#scale);
    return normalized(apart === -1 ? mantissa + mine * DOWN : mantissa, scale);
  }

  #stored(): number {
    writeBig(first, this);
    return first;
  }

  /** Gives the address of the result. */
  #through(operation: (operand: number, result: number) => number): number {
    operation(this.#stored(), second);
    return second;
  }

  #text(notation: number, decimals: number): string {
    const places = decimalPlaces(decimals, "decimals");
    const status = wasm.goap_big_text(
      this.#stored(),
      notation,
      places,
      written,
      c.GOAP_BIG_TEXT_SIZE,
      0,
    );
    if (status !== c.GOAP_OK) throw markBroken("it ran out of memory");
    return scratch.loadText(written);
  }
}
