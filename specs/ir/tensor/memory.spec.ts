// Compiled code frees buffers early, and never one that is still held.

import { beforeEach, expect, test } from "vitest";
import { configure, tensor } from "../../../runtime/index.js";
import { heap } from "../../../runtime/tensor/wasm/heap.js";
import { withImports } from "../../stdlib/tensor-programs.js";
import { expectAccepted } from "../../support/check.js";
import { execute } from "../../support/execute.js";
import { bodyOf, emitted, withAndWithoutKernels } from "./support.js";

beforeEach(() => void configure({ threads: 1, memoryBudget: "auto" }));

const CHURN = `
def churn(steps: Nat, +n: Nat, +x: T.Tensor<[n]>, earlier: T.Tensor<[n]>) -> T.Tensor<[n]>:
  match steps:
    case 0n: x
    case 1n+left: churn(left, n, E.shift([n], 1.0, E.maximum([n], x, earlier)), x)
`;

test("a loop that makes 4 MB at each turn keeps no more than a few turns' worth", () => {
  const n = 2 ** 20;
  const zeros = tensor(new Float32Array(n), [n]);
  const before = heap.words.byteLength;
  expect(withAndWithoutKernels(CHURN).fast.churn(100, n, zeros, zeros).data()[n - 1]).toBe(100);
  // Eviction alone would hold 16 MB more, and copy every buffer out.
  expect(heap.words.byteLength - before).toBeLessThanOrEqual(4 * 4 * n);
  expect(bodyOf(emitted(CHURN), "churn")).toContain("sweepRegion(region, x, earlier)");
});

const HOLDERS = `
def Big() -> Data: T.Tensor<[5000n]>

def made(seed: Nat) -> Big(): E.exp([5000n], Random.uniform([5000n], U32.from_nat(seed)))

def checksum(x: Big()) -> F32: T.item(Reduce.sum_all([5000n], E.mul([5000n], x, T.positions(5000n))))

${CHURN}
def stirred(+seed: Nat) -> Big(): churn(5n, 5000n, made(seed), made(1n+seed))

# Each of these loops holds its tensors in another way: behind a list that it builds from the front, in a list that it
# carries, in closures, and in an array that it writes in place.
def built(+count: Nat) -> +List<Big()>:
  match count:
    case 0n: []
    case 1n++left: stirred(left) <> built(left)

def carried(count: Nat, held: +List<Big()>) -> +List<Big()>:
  match count:
    case 0n: held
    case 1n++left: carried(left, stirred(left) <> held)

def captured(count: Nat, next: F32 -> F32) -> F32 -> F32:
  match count:
    case 0n: next
    case 1n++left:
      x = stirred(left)
      captured(left, total => next(F32.add(total, checksum(x))))

def stored(count: Nat, slots: Array<Big()>) -> Array<Big()>:
  match count:
    case 0n: slots
    case 1n++left: stored(left, Array.set(Big(), slots, U32.from_nat(left), stirred(left)))

def total(xs: +List<Big()>) -> F32:
  match xs:
    case []: 0.0
    case x <> rest: F32.add(checksum(x), total(rest))

def slot(found: Array<Big()> & Big()) -> F32:
  (slots, x) = found
  checksum(x)

def feed(count: Nat, +channel: Chan(Big())) -> IO(Unit):
  match count:
    case 0n: IO.pure(Unit, Unit{})
    case 1n++left:
      do IO<Unit>:
        sent : Result<Big(), Unit> <- Chan.send(Big(), channel, stirred(left))
        feed(left, channel)

def received(x: Maybe<Big()>) -> F32:
  match x:
    case None{}: 0.0
    case Some{y}: checksum(y)

def drain(count: Nat, +channel: Chan(Big())) -> IO(Unit):
  match count:
    case 0n: IO.pure(Unit, Unit{})
    case 1n++left:
      do IO<Unit>:
        x : Maybe<Big()> <- Chan.recv(Big(), channel)
        IO.print(F32.show(F32.add(checksum(stirred(left)), received(x))))
        drain(left, channel)

def main() -> IO(Unit):
  do IO<Unit>:
    +channel : Chan(Big()) <- Chan.new(Big(), 8)
    feed(6n, channel)
    IO.print(F32.show(total(built(6n))))
    IO.print(F32.show(total(carried(6n, []))))
    IO.print(F32.show(captured(6n, v => v)(0.0)))
    IO.print(F32.show(slot(Array.get(Big(), stored(8n, Array.new(Big(), 3n, made(0n))), 6))))
    drain(6n, channel)
`;

test("tensors kept in closures, lists, arrays and channels read back unchanged under a tiny budget", async () => {
  const program = expectAccepted(withImports(HOLDERS));
  const expected = await execute(program, { kernels: false });
  expect(expected.stdout.trim().split("\n")).toHaveLength(10);
  for (const memoryBudget of [0, 50_000, "auto"] as const) {
    configure({ memoryBudget });
    expect(await execute(program)).toEqual(expected);
  }
});

test("a call from IO code is a region", () => {
  const code = emitted(`${CHURN}
def report(+steps: Nat, +x: T.Tensor<[99n]>) -> IO(Unit):
  IO.print(F32.show(T.at([99n], churn(steps, 99n, x, x), [0n])))`);
  expect(bodyOf(code, "report")).toMatch(/const region = enterRegion\(\);.*leaveRegion\(region, churn/);
});
