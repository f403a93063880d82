import { BigNumber } from "goap-wasm";
import { expect, test } from "vitest";
import { expectError, spawn } from "./support/library";

test("arithmetic in JavaScript has the bits of the library's", () => {
  const { agent } = spawn(`
facts: {a: {type: big, min: -1e9000}, b: {type: big, min: -1e9000}}
derived: {add: a + b, subtract: a - b, multiply: a * b, divide: a / b, less: a < b}`);
  let seed = 1;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const draw = (span) =>
    BigNumber.parse(`${random() * 18 - 9}e${Math.round((random() - 0.5) * span)}`);
  for (let trial = 0; trial < 3000; ++trial) {
    const a = draw([20, 400, 4000][trial % 3]);
    const b = trial % 2 ? draw(400) : a.multiply(draw(30));
    agent.set("a", a);
    agent.set("b", b);
    for (const operation of ["add", "subtract", "multiply", "divide"]) {
      expect(`${a[operation](b)}`, `${a} ${operation} ${b}`).toBe(`${agent.getBig(operation)}`);
    }
    expect(a.compare(b) < 0).toBe(agent.getFlag("less"));
  }
});

test("it has the functions of expressions, and three notations", () => {
  const big = BigNumber.from;
  expect(big(10).pow(1000).log10()).toBeCloseTo(1000, 9);
  expect(big(1000).exp().log()).toBeCloseTo(1000, 9);
  expect(big("4e1000").sqrt().toScientific(1)).toBe("2.0e500");
  expect(
    [big(2.5).floor(), big(2.5).ceil(), big(-2.5).round().abs()].map((each) => each.toNumber()),
  ).toEqual([2, 3, 3]);
  expect(big(1.234e15).toShortScale()).toBe("1.23 Qa");
  expect(big("1e200").toNumber()).toBe(1e200);
  expect(JSON.stringify([big("1.5e1000")])).toBe('["1.5e1000"]');
});

test("text that is no number, and operators, are errors", () => {
  expectError("bad_content", '"1,5" is no decimal number', () => BigNumber.parse("1,5"));
  expectError("refused", "no operators", () => BigNumber.from(1) < BigNumber.from(2));
});
