import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { actionsAt } from "../../compiler/analysis/actions/actions.js";
import { completionsAt } from "../../compiler/analysis/completion.js";
import { applyEdits, difference } from "../../compiler/analysis/edits.js";
import { goalsAt } from "../../compiler/analysis/goals.js";
import { highlightsOf } from "../../compiler/analysis/highlight.js";
import { hoverAt } from "../../compiler/analysis/hover.js";
import { Project } from "../../compiler/analysis/project.js";
import { referencesAt } from "../../compiler/analysis/references.js";
import { signatureAt } from "../../compiler/analysis/signature.js";
import { DiskHost } from "../../compiler/node/disk-host.js";
import { openWorkspace } from "../../compiler/node/workspace.js";
import { MemoryHost } from "../../compiler/program/memory-host.js";
import { Source, spanText } from "../../compiler/source/source.js";
import { cases } from "../conformance/cases.js";

test("wherever a line is cut short or gets a hole, every question has a sound answer", () => {
  const host = new MemoryHost({}, new DiskHost());
  const project = new Project(openWorkspace({ host, budget: 0.1 }), host, () => []);
  const programs = cases.filter(({ verdict, name }) => verdict === "ok" && /^(programs|typing|syntax)\//.test(name));
  const answered = { hover: 0, goal: 0, signature: 0, action: 0 };
  const property = fc.property(fc.constantFrom(...programs), fc.nat(), fc.boolean(), ({ entry }, place, isCut) => {
    const text = readFileSync(entry, "utf8").replace("\uFEFF", "");
    const offset = place % (text.length + 1);
    const rest = text.slice(offset);
    host.files.clear();
    host.files.set(entry, text.slice(0, offset) + (isCut ? rest.replace(/^.*/, "") : rest.replace(/\w+/, "?hole")));
    const file = project.file(entry);
    const { source } = file.module;

    const highlights = highlightsOf(file.program, file.module);
    expect(highlights.every(({ start, end }, at) => start < end && (highlights[at - 1]?.end ?? 0) <= start)).toBe(true);
    expect(new Set(referencesAt(project, file, offset).map(({ span }) => spanText(span))).size).toBeLessThan(2);
    expect(completionsAt(project, file, offset)?.span.end ?? offset).toBe(offset);
    answered.hover += Number(hoverAt(project, file, offset) !== undefined);
    answered.goal += goalsAt(project, file, offset).length;
    answered.signature += Number(signatureAt(project, file, offset) !== undefined);
    for (const { edits } of actionsAt(project, file, source.span(offset, offset))) {
      expect(applyEdits(edits).get(entry)).not.toBe(source.text);
      answered.action++;
    }
  });
  fc.assert(property, { seed: 7, numRuns: 150 });
  expect(Math.min(...Object.values(answered))).toBeGreaterThan(0);
});

test("the difference of two texts gives the second, and never parts a CRLF or a surrogate pair", () => {
  const text = fc.array(fc.constantFrom("a", "\r\n", "\n", "😀", "😁", "🈀")).map((pieces) => pieces.join(""));
  const property = fc.property(text, text, (before, after) => {
    const edit = difference(new Source("file", before), after);
    expect(applyEdits([edit]).get("file")).toBe(after);
    for (const offset of [edit.span.start, edit.span.end])
      expect(before.slice(0, offset)).not.toMatch(/[\r\ud800-\udbff]$/);
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});
