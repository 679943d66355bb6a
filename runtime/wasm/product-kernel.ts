// The matrix product's wasm. A task packs a block of the right operand, then four rows of the left at a time, and
// multiplies them in tiles that fit the registers. Every sum takes its terms in order: between blocks of terms it
// waits in the output, which rounds nothing.

import { type Local, WasmFunction } from "./encoder.js";
import {
  atLeast,
  below,
  type Code,
  choose,
  differs,
  equals,
  least,
  load,
  loadLanes,
  loadSplat,
  loadWord,
  mask,
  minus,
  plus,
  quotient,
  remainder,
  simd,
  store,
  times,
  type Value,
  vectorOf,
} from "./instructions.js";
import { argument } from "./kernel.js";
import { each, LANES, storeUpTo, transpose } from "./vectors.js";

export const ROW_TILE = 4;
/** A packed block of the right operand is 256 KB, for the second-level cache; four rows of the left fit the first. */
export const COLUMN_BLOCK = 256;
const TERM_BLOCK = 256;
const PACKED_LEFT = 4 * COLUMN_BLOCK * TERM_BLOCK;
/** Where terms lie far apart, packing takes so many from every panel in turn: no more lines than share a cache set. */
const TERM_RUN = 8;

/** In the order in which product.ts passes them. */
const ARGUMENTS = [
  "rows",
  "columns",
  "terms",
  "rowsPerTask",
  "columnsPerTask",
  "tasksDown",
  "tasksAcross",
  // The bytes from one term to the next.
  "leftStride",
  "rightStride",
  // The addresses of tables.
  "leftBatches",
  "rightBatches",
  "outputBatches",
  "leftRows",
  "outputRows",
  "rightColumns",
] as const;

const named = (name: (typeof ARGUMENTS)[number]): Code => argument(ARGUMENTS.indexOf(name));
const entry = (table: Value, index: Value): Value => plus(table, times(index, 4));

// Engines switch a function to its optimised code only between calls, so the hot loops are functions of their own.
const PACK_LEFT = 1;
const PACK_RIGHT = 2;
const STRIP = 3;

export const writeProduct = (): WasmFunction[] => [writeTask(), writePack(1), writePack(2), writeStrip()];

function writeTask(): WasmFunction {
  const f = new WasmFunction(2);
  const [task, packedRight] = f.parameters;
  const packedLeft = plus(packedRight, PACKED_LEFT);
  const firstRow = f.word(times(remainder(task, named("tasksDown")), named("rowsPerTask")));
  const endRow = f.word(least(plus(firstRow, named("rowsPerTask")), named("rows")));
  const block = f.word(quotient(task, named("tasksDown")));
  const column = f.word(times(remainder(block, named("tasksAcross")), named("columnsPerTask")));
  const width = f.word(least(named("columnsPerTask"), minus(named("columns"), column)));
  const batch = f.word(quotient(block, named("tasksAcross")));
  const left = f.word(loadWord(entry(named("leftBatches"), batch)));
  const right = f.word(loadWord(entry(named("rightBatches"), batch)));
  const output = f.word(entry(loadWord(entry(named("outputBatches"), batch)), column));

  f.range(0, named("terms"), TERM_BLOCK, (term) => {
    const count = f.word(least(TERM_BLOCK, minus(named("terms"), term)));
    const columns = entry(named("rightColumns"), column);
    f.call(PACK_RIGHT, packedRight, right, columns, width, named("rightStride"), count);
    f.range(firstRow, endRow, ROW_TILE, (row) => {
      const rows = entry(named("leftRows"), row);
      f.call(PACK_LEFT, packedLeft, left, rows, ROW_TILE, named("leftStride"), count);
      f.call(STRIP, packedLeft, packedRight, output, entry(named("outputRows"), row), width, count, term);
    });
    f.advance(left, times(named("leftStride"), TERM_BLOCK));
    f.advance(right, times(named("rightStride"), TERM_BLOCK));
  });
  return f;
}

/** The bytes of one packed panel, which holds `vectors` vectors for each term. */
const panelBytes = (terms: Value, vectors: number): Value => times(mask(plus(terms, 3), -4), 16 * vectors);

/** Whether a table's next offsets, enough for `vectors` vectors, are those of neighbouring floats. */
function adjacent(table: Value, vectors: number): Code {
  const agree = each(vectors, (index) => {
    const expected = simd("i32x4.add", loadSplat(table), vectorOf(LANES.map((lane) => 16 * index + 4 * lane)));
    return simd("i32x4.eq", load(table, 16 * index), expected);
  });
  return simd(
    "i32x4.all_true",
    agree.reduce((all, next) => simd("v128.and", all, next)),
  );
}

/** Copies an operand's lanes, whose offsets are in a table, into panels that hold `vectors` vectors for each term. */
function writePack(vectors: 1 | 2): WasmFunction {
  const f = new WasmFunction(6);
  const [packed, source, laneTable, lanes, stride, terms] = f.parameters;
  const termBytes = 16 * vectors;
  const endLanes = f.word(entry(laneTable, lanes));
  const termsAreAdjacent = equals(stride, 4);
  const run = f.word(vectors === 1 ? TERM_BLOCK : choose(termsAreAdjacent, TERM_BLOCK, TERM_RUN));

  f.range(0, terms, run, (first) => {
    const from = f.word(plus(source, times(first, stride)));
    const bytes = f.word(times(least(run, minus(terms, first)), termBytes));
    const panel = f.word(plus(packed, times(first, termBytes)));

    /** Fills the panel from its `index`th vector on, `step` terms at a time, from lines that start at `offsets`. */
    const sweep = (index: number, offsets: Code[], step: number, move: (to: Local, lines: Local[]) => void): void => {
      const lines = offsets.map((offset) => f.word(plus(from, offset)));
      const to = f.word(plus(panel, 16 * index));
      const end = f.word(plus(to, bytes));
      const turn = (): void => {
        move(to, lines);
        for (const line of lines) f.advance(line, step === 4 ? 16 : stride);
        f.advance(to, step * termBytes);
      };
      f.doWhile(turn, below(to, end));
    };
    const copy = (to: Local, [line]: Local[]): void => {
      for (let index = 0; index < vectors; index++) f.emit(store(to, load(line, 16 * index), 16 * index));
    };
    const turnSquare = (to: Local, lines: Local[]): void => {
      const square = lines.map((line) => load(line));
      for (const [term, vector] of transpose(f, square).entries()) f.emit(store(to, vector, term * termBytes));
    };
    const collect = (to: Local, lines: Local[]): void => f.emit(store(to, loadLanes(lines)));
    const apart = (table: Local, index: number): void => {
      const offsets = LANES.map((lane) => loadWord(table, 16 * index + 4 * lane));
      f.when(
        termsAreAdjacent,
        () => sweep(index, offsets, 4, turnSquare),
        () => sweep(index, offsets, 1, collect),
      );
    };

    f.range(laneTable, endLanes, termBytes, (table) => {
      f.when(
        adjacent(table, vectors),
        () => sweep(0, [loadWord(table)], 1, copy),
        () => {
          apart(table, 0);
          if (vectors === 2) f.when(below(plus(table, 16), endLanes), () => apart(table, 1));
        },
      );
      f.advance(panel, panelBytes(terms, vectors));
    });
  });
  return f;
}

/** Four rows of the output, in tiles of eight columns and then of up to four. Rows past the end repeat the last. */
function writeStrip(): WasmFunction {
  const f = new WasmFunction(7);
  const [packedLeft, panel, output, rowTable, width, terms, resumes] = f.parameters;
  const endLeft = f.word(plus(packedLeft, times(terms, 16)));

  const tile = (vectors: number, write: (address: Value, sum: Local, index: number) => void): void => {
    const rowAt = (row: number): Local => f.word(plus(output, loadWord(rowTable, 4 * row)));
    const sums = each(ROW_TILE, () => each(vectors, () => f.vector(vectorOf([0, 0, 0, 0]))));
    f.when(resumes, () => {
      for (const [row, line] of sums.entries()) {
        const address = rowAt(row);
        for (const [index, sum] of line.entries()) f.set(sum, load(address, 16 * index));
      }
    });
    const a = f.word(packedLeft);
    const b = f.word(panel);
    const addTerm = (): void => {
      // The order of these loads is worth a tenth on some processors.
      const lefts = each(ROW_TILE, (row) => f.vector(loadSplat(a, 4 * row)));
      const rights = each(vectors, (index) => f.vector(load(b, 16 * index)));
      for (const [row, line] of sums.entries()) {
        for (const [index, sum] of line.entries()) {
          f.set(sum, simd("f32x4.add", sum, simd("f32x4.mul", lefts[row], rights[index])));
        }
      }
      f.advance(a, 16);
      f.advance(b, 32);
    };
    f.doWhile(addTerm, differs(a, endLeft));
    for (const [row, line] of sums.entries()) {
      const address = rowAt(row);
      for (const [index, sum] of line.entries()) write(address, sum, index);
    }
    f.advance(output, 16 * vectors);
  };

  f.while(atLeast(width, 8), () => {
    tile(2, (address, sum, index) => f.emit(store(address, sum, 16 * index)));
    f.advance(panel, panelBytes(terms, 2));
    f.advance(width, -8);
  });
  f.while(below(0, width), () => {
    tile(1, (address, sum) => storeUpTo(f, address, sum, width));
    f.advance(panel, 16);
    f.set(width, minus(width, least(width, 4)));
  });
  return f;
}
