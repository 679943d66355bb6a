// A small tree of the defs and laws that a definition rests on, two steps deep, as SVG.

import type { Definition } from "../catalogue.js";
import { statusWords } from "../facts.js";
import { STATUSES } from "../standing.js";
import type { Addresses } from "./addresses.js";
import { type Content, html } from "./html.js";

const MOST_BRANCHES = 6;
const MOST_LEAVES = 2;
const LONGEST_LABEL = 26;
// In pixels.
const CHARACTER = 7.3;
const PADDING = 9;
const HEIGHT = 24;
const ROW = 30;
const GAP = 36;

type Node = Readonly<{ definition: Definition; column: number; row: number; parent?: Node }>;

export class Graphs {
  private readonly supports = new Map<Definition, readonly Definition[]>();

  constructor(private readonly addresses: Addresses) {}

  /** Nothing, for a definition that uses only types. */
  render(root: Definition): Content {
    const branches = this.supportsOf(root);
    if (branches.length === 0) return false;
    const nodes = this.layOut(root);
    const widths = [0, 1, 2].map((at) => Math.max(0, ...nodes.filter(({ column }) => column === at).map(widthOf)));
    const lefts = [1, 1 + widths[0] + GAP, 1 + widths[0] + widths[1] + 2 * GAP];
    const width = Math.max(...nodes.map((node) => lefts[node.column] + widthOf(node))) + 1;
    const height = Math.max(...nodes.map(({ row }) => row)) * ROW + HEIGHT + 2;
    const top = ({ row }: Node): number => row * ROW + 1;

    const edges = nodes.map((node) => {
      if (node.parent === undefined) return "";
      const [from, to] = [top(node.parent) + HEIGHT / 2, top(node) + HEIGHT / 2];
      const [leave, arrive] = [lefts[node.parent.column] + widthOf(node.parent), lefts[node.column]];
      return `M${leave} ${from}H${arrive - GAP}C${arrive - GAP / 2} ${from} ${arrive - GAP / 2} ${to} ${arrive} ${to}`;
    });
    const boxes = nodes.map((node) => {
      const { definition } = node;
      return html`<a href="${this.addresses.href(definition)}" class="${definition.standing.status}"
transform="translate(${lefts[node.column]} ${top(node)})"><title>${definition.name}: ${statusWords(definition)}</title>
<rect width="${widthOf(node)}" height="${HEIGHT}" rx="5"/><text x="${PADDING}" y="16">${labelOf(node)}</text></a>`;
    });
    const omitted = branches.length - MOST_BRANCHES;
    return html`<figure><svg width="${width}" height="${height}" role="group" aria-label="What ${root.name} rests on">
<path d="${edges.join("")}"/>${boxes}</svg></figure>
${omitted > 0 && html`<p class="quiet">And ${omitted} more, listed under Uses.</p>`}`;
  }

  /** Each definition appears once, and each branch is level with the middle of its leaves. */
  private layOut(definition: Definition): Node[] {
    const branches = this.supportsOf(definition).slice(0, MOST_BRANCHES);
    const shown = new Set([definition, ...branches]);
    const families = branches.map((branch) => {
      const candidates = this.supportsOf(branch).slice(0, shown.size + MOST_LEAVES);
      const leaves = candidates.filter((leaf) => !shown.has(leaf)).slice(0, MOST_LEAVES);
      for (const leaf of leaves) shown.add(leaf);
      return { branch, leaves, rows: Math.max(leaves.length, 1) };
    });
    const root = { definition, column: 0, row: (families.reduce((sum, { rows }) => sum + rows, 0) - 1) / 2 };
    const nodes: Node[] = [root];
    let row = 0;
    for (const { branch, leaves, rows } of families) {
      const parent = { definition: branch, column: 1, row: row + (rows - 1) / 2, parent: root };
      nodes.push(parent, ...leaves.map((leaf, index) => ({ definition: leaf, column: 2, row: row + index, parent })));
      row += rows;
    }
    return nodes;
  }

  private supportsOf(definition: Definition): readonly Definition[] {
    const supports =
      this.supports.get(definition) ??
      definition.uses
        .filter(({ declaration }) => declaration.kind !== "datatype")
        .sort((a, b) => weight(b) - weight(a));
    this.supports.set(definition, supports);
    return supports;
  }
}

/** What a reader most wants to see: whatever is in doubt, then lemmas, then what is not in Base. */
function weight({ standing: { status }, declaration }: Definition): number {
  let result = declaration.kind === "datatype" ? undefined : declaration.type;
  while (result?.kind === "functionType") result = result.codomain;
  const doubt = status === "built-in" ? 0 : STATUSES.indexOf(status);
  return 4 * doubt + (result?.kind === "equation" ? 2 : 0) + (declaration.inBase ? 0 : 1);
}

function labelOf({ definition: { name } }: Node): string {
  return name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL - 2)}..` : name;
}

function widthOf(node: Node): number {
  return Math.ceil(labelOf(node).length * CHARACTER) + 2 * PADDING;
}
