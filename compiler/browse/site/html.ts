// Markup, kept apart from text by its type: whatever is not `Html` is escaped on its way into a page.

export class Html {
  constructor(readonly markup: string) {}
}

export type Content = Html | string | number | false | readonly Content[];

const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
const SPECIAL = /[&<>"]/;
const SPECIALS = new RegExp(SPECIAL, "g");

/** Safe between tags, and in an attribute with double quotes. */
export function escaped(text: string): string {
  return SPECIAL.test(text) ? text.replace(SPECIALS, (character) => ENTITIES[character]) : text;
}

export function html(pieces: TemplateStringsArray, ...contents: readonly Content[]): Html {
  let markup = pieces[0];
  for (let index = 0; index < contents.length; index++) markup += markupOf(contents[index]) + pieces[index + 1];
  return new Html(markup);
}

function markupOf(content: Content): string {
  if (typeof content === "string") return escaped(content);
  if (typeof content === "number") return `${content}`;
  if (content instanceof Html) return content.markup;
  let markup = "";
  for (const item of content || []) markup += markupOf(item);
  return markup;
}

/** A line of a comment, with what stands between backticks as code. */
export function inline(text: string): Content {
  return text.split(/`([^`]+)`/).map((piece, index) => (index % 2 === 1 ? html`<code>${piece}</code>` : piece));
}

/** A comment as paragraphs. One with an indented line or a list keeps its layout. */
export function prose(comment: string): Content {
  const paragraphs = comment === "" ? [] : comment.split(/\n{2,}/);
  return paragraphs.map((text) =>
    /^(\s|[-*] |\d+\. )/m.test(text) ? html`<p class="as-typed">${inline(text)}</p>` : html`<p>${inline(text)}</p>`,
  );
}
