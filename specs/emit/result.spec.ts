import { expect, test } from "vitest";
import { compileMain } from "../../compiler/emit/main.js";
import { DiskHost } from "../../compiler/node/disk-host.js";
import { expectAccepted } from "../support/check.js";
import { execute } from "../support/execute.js";

const printed = async (source: string) => (await execute(expectAccepted(source))).stdout;

test("a value that is too deep for the host's stack is printed", async () => {
  const text = await printed(`import Base
type Chain is Data:
  End{}
  Link{next: Chain}
def chain(n: Nat) -> Chain:
  match n:
    case 0n: End{}
    case 1n+p: Link{chain(p)}
def main() -> Chain: chain(100000n)`);
  expect(text === `${"Link{".repeat(100_000)}End{}${"}".repeat(100_000)}\n`).toBe(true);
});

test("sugar applies to root constructors of Base's names, whoever declares them", async () => {
  const text = await printed(`type Nat is Data:
  Zero{}
  Succ{pred: Nat}
type Row is Data:
  ALeaf{value: Nat}
  ANode{left: Row, right: Row}
type Both is Data:
  Tuple{fst: Nat, snd: Row}
def main() -> Both: (2n, ANode{ALeaf{0n}, ANode{ALeaf{1n}, ALeaf{3n}}})`);
  expect(text).toBe("(2n, [0n, 1n, 3n])\n");
});

test("a tensor is printed as the constructors that it is in the logic", async () => {
  const text = await printed(`import Base
import bendts-tensor@1.0.0.0/tensor.bend as T
def main() -> T.Tensor<[2n]>: T.full([2n], 1.5)`);
  expect(text).toBe("bendts-tensor@1.0.0.0/tensor.Tensor{bendts-tensor@1.0.0.0/buffer.Buffer{[1.5, 1.5]}}\n");
});

test.for([
  ["def other() -> U32: 1", "there is no `main`"],
  ["def main(x: U32) -> U32: x", "takes parameters"],
  ["def main() -> U32 -> U32: x => x", "holds a function"],
  ["def main() -> Type: U32", "holds a type"],
  [
    `def either(b: Bool) -> Bool.pick(Type, b, U32, Nat):
  match b:
    case True{}: 1
    case False{}: 1n
def main() -> Bool.pick(Type, F32.is_lt(0.5, 1.0), U32, Nat): either(F32.is_lt(0.5, 1.0))`,
    "depends on an axiom",
  ],
])("%s is refused before anything runs", ([text, message]) => {
  expect(() => compileMain(expectAccepted(`import Base\n${text}`), new DiskHost())).toThrow(message);
});

test("so is a part of the value that has no text", async () => {
  const { status, stderr } = await execute(
    expectAccepted("import Base\ndef main() -> Maybe<(U32 -> U32)>: Some{x => x}"),
  );
  expect([status, stderr]).toEqual([1, expect.stringContaining("holds a function")]);
});

test("a float is printed with the digits that read back when rounded once", async () => {
  const program = expectAccepted("import Base\ndef main() -> F32 & F32:\n  (7.038531e-26, 7.0385313e-26)\n");
  expect((await execute(program)).stdout).toBe("(7.038531e-26, 7.0385313e-26)\n");
});
