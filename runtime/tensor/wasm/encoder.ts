// Builds wasm functions statement by statement, and encodes them as a module that imports the shared memory.

import { below, type Code, code, equals, plus, unsigned, type Value } from "./instructions.js";

/** A variable. As code, it reads itself. */
export type Local = Code & { readonly index: number };

const I32 = 0x7f;
const V128 = 0x7b;
const NO_RESULT = 0x40;
const END = 0x0b;

/** A function of `i32` parameters with no result. */
export class WasmFunction {
  readonly parameters: readonly Local[];
  private readonly localTypes: number[] = [];
  private readonly statements: Code[] = [];

  constructor(arity: number) {
    this.parameters = Array.from({ length: arity }, (_, index) => local(index));
  }

  /** A new `i32` variable. */
  word(initial: Value): Local {
    return this.declare(I32, initial);
  }

  /** A new `v128` variable. */
  vector(initial: Code): Local {
    return this.declare(V128, initial);
  }

  emit(statement: Code): void {
    this.statements.push(statement);
  }

  set(variable: Local, value: Value): void {
    this.emit([code(value), 0x21, unsigned(variable.index)]);
  }

  advance(variable: Local, step: Value): void {
    if (step !== 0) this.set(variable, plus(variable, step));
  }

  /** Calls the module's function number `index`. */
  call(index: number, ...args: readonly Value[]): void {
    this.emit([args.map(code), 0x10, unsigned(index)]);
  }

  when(condition: Value, then: () => void, otherwise?: () => void): void {
    this.emit([code(condition), 0x04, NO_RESULT]);
    then();
    if (otherwise) {
      this.emit([0x05]);
      otherwise();
    }
    this.emit([END]);
  }

  doWhile(body: () => void, condition: Value): void {
    this.emit([0x03, NO_RESULT]);
    body();
    this.emit([code(condition), 0x0d, 0, END]);
  }

  /** A `doWhile` that holds several copies of its body. The tests between them keep engines from mixing them. */
  unrolled(copies: number, body: () => void, isDone: Value): void {
    this.emit([0x02, NO_RESULT, 0x03, NO_RESULT]);
    for (let copy = 1; copy < copies; copy++) {
      body();
      this.emit([code(isDone), 0x0d, 1]);
    }
    body();
    this.emit([code(equals(isDone, 0)), 0x0d, 0, END, END]);
  }

  while(condition: Value, body: () => void): void {
    this.when(condition, () => this.doWhile(body, condition));
  }

  /** `for (index = from; index < to; index += step)`. */
  range(from: Value, to: Value, step: Value, body: (index: Local) => void): void {
    const index = this.word(from);
    this.while(below(index, to), () => {
      body(index);
      this.advance(index, step);
    });
  }

  encode(): Code {
    return sized([list(this.localTypes.map((type) => [1, type])), this.statements, END]);
  }

  private declare(type: number, initial: Value): Local {
    const variable = local(this.parameters.length + this.localTypes.length);
    this.localTypes.push(type);
    this.set(variable, initial);
    return variable;
  }
}

export const MAXIMUM_PAGES = 65536;

/** A module that imports `host.memory` and exports its first function as `run`. */
export function encodeModule(functions: readonly WasmFunction[]): Uint8Array<ArrayBuffer> {
  const types = functions.map(({ parameters }) => [0x60, list(parameters.map(() => [I32])), list([])]);
  const sharedMemory = [0x02, 0x03, 1, unsigned(MAXIMUM_PAGES)];
  const section = (id: number, entries: readonly Code[]): Code => [id, sized(list(entries))];
  return new Uint8Array(
    flatten([
      [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
      section(1, types),
      section(2, [[name("host"), name("memory"), sharedMemory]]),
      section(
        3,
        functions.map((_, index) => unsigned(index)),
      ),
      section(7, [[name("run"), 0x00, 0]]),
      section(
        10,
        functions.map((body) => body.encode()),
      ),
    ]),
  );
}

const local = (index: number): Local => Object.assign([0x20, unsigned(index)], { index });
const list = (entries: readonly Code[]): Code => [unsigned(entries.length), entries];
const name = (text: string): Code => sized(Array.from(text, (letter) => letter.charCodeAt(0)));

function sized(content: Code): Code {
  const bytes = flatten(content);
  return [unsigned(bytes.length), bytes];
}

function flatten(content: Code, bytes: number[] = []): number[] {
  for (const part of content) {
    if (typeof part === "number") bytes.push(part);
    else flatten(part, bytes);
  }
  return bytes;
}
