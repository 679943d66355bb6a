// The matrix product's wasm. A task packs a block of the right operand, then four rows of the left at a time, and
// multiplies them in tiles that fit the registers. Every sum takes its terms in order: between blocks of terms it
// waits in the output, which rounds nothing.

import { type Local, WasmFunction } from "./encoder.js";
import {
  atLeast,
  below,
  type Code,
  differs,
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
/** Packing moves this many terms, a cache line, of every lane before it goes on. */
const TERM_RUN = 16;

const NAMES = [
  "rows",
  "columns",
  "terms",
  "rowsPerTask",
  "columnsPerTask",
  "tasksDown",
  "tasksAcross",
  // The addresses of tables.
  "leftBatches",
  "rightBatches",
  "outputBatches",
  "leftRows",
  "outputRows",
  "rightColumns",
  "leftTerms",
  "rightTerms",
] as const;

export type ProductArguments = Readonly<Record<(typeof NAMES)[number], number>>;

export const productArguments = (args: ProductArguments): number[] => NAMES.map((name) => args[name]);
const named = (name: keyof ProductArguments): Code => argument(NAMES.indexOf(name));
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
    f.call(PACK_RIGHT, packedRight, right, columns, width, entry(named("rightTerms"), term), count);
    f.range(firstRow, endRow, ROW_TILE, (row) => {
      const rows = entry(named("leftRows"), row);
      f.call(PACK_LEFT, packedLeft, left, rows, ROW_TILE, entry(named("leftTerms"), term), count);
      f.call(STRIP, packedLeft, packedRight, output, entry(named("outputRows"), row), width, count, term);
    });
  });
  return f;
}

/** The bytes of one packed panel, which holds `vectors` vectors for each term. */
const panelBytes = (terms: Value, vectors: number): Value => times(mask(plus(terms, 3), -4), 16 * vectors);

/** Whether the four offsets of a table are those of neighbouring floats. */
function adjacent(table: Value): Code {
  const expected = simd("i32x4.add", loadSplat(table), vectorOf([0, 4, 8, 12]));
  return simd("i32x4.all_true", simd("i32x4.eq", load(table), expected));
}

/** Copies an operand into panels of `vectors` vectors, term after term, in squares of four lanes by four terms. */
function writePack(vectors: 1 | 2): WasmFunction {
  const f = new WasmFunction(6);
  const [packed, source, laneTable, lanes, termTable, terms] = f.parameters;
  const panel = f.word(panelBytes(terms, vectors));
  const run = vectors === 1 ? TERM_BLOCK : TERM_RUN;

  f.range(0, terms, run, (first) => {
    const from = f.word(entry(termTable, first));
    const end = f.word(entry(termTable, least(plus(first, run), terms)));
    f.range(0, lanes, 4, (lane) => {
      const quad = f.word(entry(laneTable, lane));
      const start = plus(times(quotient(lane, 4 * vectors), panel), times(remainder(lane, 4 * vectors), 4));
      const to = f.word(plus(plus(packed, start), times(first, 16 * vectors)));
      const lines = LANES.map((index) => f.word(plus(source, loadWord(quad, 4 * index))));
      const put = (square: readonly Code[]): void => {
        for (const index of LANES) f.emit(store(to, square[index], 16 * vectors * index));
      };
      const forEachSquare = (move: (offsets: Code[], table: Local) => void): void =>
        f.range(from, end, 16, (table) => {
          const offsets = LANES.map((index) => loadWord(table, 4 * index));
          move(offsets, table);
          f.advance(to, 64 * vectors);
        });
      const across = (offset: Value): Value[] => lines.map((line) => plus(line, offset));
      const turned = (offset: Value): Code[] =>
        transpose(
          f,
          across(offset).map((address) => load(address)),
        );

      f.when(
        adjacent(quad),
        () => forEachSquare((offsets) => put(offsets.map((offset) => load(plus(lines[0], offset))))),
        () =>
          forEachSquare((offsets, table) =>
            f.when(
              adjacent(table),
              () => put(turned(f.word(offsets[0]))),
              () => put(offsets.map((offset) => loadLanes(across(f.word(offset))))),
            ),
          ),
      );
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
      const rights = each(vectors, (index) => f.vector(load(b, 16 * index)));
      for (const [row, line] of sums.entries()) {
        const factor = f.vector(loadSplat(a, 4 * row));
        for (const [index, sum] of line.entries()) {
          f.set(sum, simd("f32x4.add", sum, simd("f32x4.mul", factor, rights[index])));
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
