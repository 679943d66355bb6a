// The layout of declarations.

import type * as Surface from "../syntax/tree.js";
import { builders, type Doc } from "./doc.js";
import { StatementPrinter } from "./statements.js";

const { group, hardline, ifBreak, indent, line } = builders;

export class DeclarationPrinter extends StatementPrinter {
  declaration(node: Surface.Datatype | Surface.Law | Surface.Def): Doc {
    switch (node.kind) {
      case "datatype":
        return this.datatype(node);
      case "law": {
        const print = (item: Surface.Clause | Surface.Body): Doc =>
          isClause(item) ? this.clause(item) : this.body(item);
        return ["law ", node.name.text, ":", this.indentedLines([...node.clauses, node.claim], print)];
      }
      case "def":
        return this.def(node);
    }
  }

  private datatype({ name, parameters, sort, variants }: Surface.Datatype): Doc {
    const list = parameters.length === 0 ? "" : this.parameters("<", ">", parameters);
    const print = ({ name, fields }: Surface.Variant): Doc => [name.text, this.parameters("{", "}", fields)];
    return ["type ", name.text, list, " is ", this.term(sort), ":", this.indentedLines(variants, print)];
  }

  private clause({ kind, sign, name, type, where }: Surface.Clause): Doc {
    const head = [kind, " ", sign, name.text, ": ", this.beforeIndent(type)];
    return where ? [head, group(indent([this.comments.gap(where.start, line), "where ", this.term(where)]))] : head;
  }

  private def({ unsafe, name, parameters, result, body, foreign }: Surface.Def): Doc {
    const id = Symbol();
    const list = this.parameters("(", ")", parameters);
    const head = [unsafe === "@unsafe" ? ["@unsafe", hardline] : "", "def ", name.text, unsafe === "?" ? "?" : ""];
    const signature = [head, group(list, { id }), result ? this.result(result, id) : "", ":"];
    if (body !== undefined) return [signature, this.indentedLines([body], (node) => this.body(node))];
    return [signature, this.indentedLines(foreign, ({ path }) => `import "${path}"`)];
  }

  /** A result that does not fit after parameters that do moves to the next line, indented past the body. */
  private result(node: Surface.Term, parameters: symbol): Doc {
    const arrow = ["-> ", this.term(node)];
    return ifBreak([" ", arrow], group(indent(indent([line, arrow]))), { groupId: parameters });
  }

  private parameters(open: string, close: string, items: readonly Surface.Parameter[]): Doc {
    if (items.length === 0) return [open, close];
    const closeAt = this.closerAfter(items[items.length - 1]);
    const print = ({ sign, name, type }: Surface.Parameter): Doc => [
      sign,
      name.text,
      type ? [": ", this.term(type)] : "",
    ];
    return this.brackets.list({
      open,
      close,
      closeAt,
      items,
      print,
      endOf: ({ type }) => type,
      trailingComma: close === ">" ? "required" : undefined,
    });
  }
}

function isClause(node: Surface.Clause | Surface.Body): node is Surface.Clause {
  return node.kind === "for" || node.kind === "exs";
}
