import fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as core from "../../../runtime/core/index.js";

const { MAX_NAT, NONE, f32Bits, f32FromBits, f32Read, f32Show, some } = core;

describe("Nat", () => {
  test("is exact up to 2^48 − 1, and fatal past it", () => {
    const overflow = new core.FatalError("bend: a Nat past the largest immediate 2^48-1");
    expect([core.inNatRange(MAX_NAT), core.inNatRange((2 ** 24 - 1) * (2 ** 24 + 1))]).toEqual([MAX_NAT, MAX_NAT]);
    expect(core.natRead("281474976710655")).toEqual(some(MAX_NAT));
    expect(() => core.inNatRange(MAX_NAT + 1)).toThrow(overflow);
    expect(() => core.inNatRange(MAX_NAT * MAX_NAT)).toThrow(overflow);
    expect(() => core.natPow(2, MAX_NAT)).toThrow(overflow);
  });

  test("divides as big integers do", () => {
    const nats = fc.integer({ min: 1, max: MAX_NAT });
    fc.assert(
      fc.property(nats, nats, (a, b) => core.natDiv(a, b) === Number(BigInt(a) / BigInt(b))),
      { seed: 1, numRuns: 2000 },
    );
  });

  test("a huge exponent takes no time", () => {
    expect([core.natPow(0, MAX_NAT), core.natPow(1, MAX_NAT), core.u32Pow(3, 2 ** 47 + 1)]).toEqual([0, 1, 3]);
  });
});

describe("F32", () => {
  test.each([
    [1, "1"],
    [1 / 3, "0.33333334"],
    [2 ** 32, "4294967300"],
    [3.4028235e38, "3.4028235e+38"],
    [1e21, "1e+21"],
    [1e-7, "1e-7"],
    [2 ** -149, "1e-45"],
    [0, "0"],
    [-0, "-0"],
    [-Infinity, "-inf"],
    [NaN, "nan"],
  ])("%d shows as %s", (value, text) => {
    expect(f32Show(Math.fround(value))).toBe(text);
  });

  test("what is shown reads back", () => {
    const property = fc.property(fc.noBias(fc.float()), (a) => Object.is(f32Read(f32Show(a)).value, a));
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });

  test("a decimal at or a hair from a midpoint is rounded once", () => {
    const bitsAt = (units: bigint) => f32Bits(f32Read(`${units}e-190`).value);
    const exactly = (bits: number) =>
      BigInt(Math.min(f32FromBits(bits), 2 ** 128) * 2 ** 150) * 5n ** 150n * 10n ** 40n;
    const property = fc.property(fc.integer({ min: 0, max: 0x7f7fffff }), (low) => {
      const midpoint = (exactly(low) + exactly(low + 1)) / 2n;
      expect([midpoint - 1n, midpoint, midpoint + 1n].map(bitsAt)).toEqual([low, low + (low % 2), low + 1]);
    });
    fc.assert(property, { seed: 1, numRuns: 500, examples: [[0], [0x7f7fffff], [0x007fffff]] });
  });

  test("reading takes the whole text, in any case, after leading space", () => {
    const accepted = ["\t +1.", "-.5E1", "-InFiNiTy", "NAN", "1e99999999999", "-1e-99999999999", "16777217.0000000001"];
    expect(accepted.map((text) => f32Read(text).value)).toEqual([1, -5, -Infinity, NaN, Infinity, -0, 16777218]);
    for (const text of ["", ".", "1 ", "1\n", "0x1", "1e", "+-1", "infi", "\u00a01"]) expect(f32Read(text)).toBe(NONE);
  });

  test("every NaN has the same bits, and the zeros do not", () => {
    expect([f32FromBits(0xffc00001), -0, 0].map(f32Bits)).toEqual([0x7fc00000, 0x80000000, 0]);
  });

  test("to_u32 neither wraps nor saturates, and pow follows IEEE", () => {
    expect([-1, -0, 1.9, 4294967040, 2 ** 32, NaN].map(core.f32ToU32)).toEqual([0, 0, 1, 4294967040, 0, 0]);
    expect([core.f32Pow(1, NaN), core.f32Pow(-1, -Infinity), core.f32Pow(-1, 0.5)]).toEqual([1, 1, NaN]);
  });
});
