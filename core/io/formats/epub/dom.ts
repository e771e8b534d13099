// An EPUB's documents as trees.
import { DomUtils, type parseDocument } from "htmlparser2";

export type Document = ReturnType<typeof parseDocument>;
export type Node = Document["children"][number];
export type Element = ReturnType<typeof DomUtils.findAll>[number];

export const BLOCK =
  /^(?:p|div|h[1-6r]|hgroup|li|d[dt]|tr|pre|blockquote|section|article|header|footer|aside|center|body|summary|details|figure)$/;
export const HEADING = /^(?:h[1-6]|hgroup)$/;
export const NEVER_TEXT = /^(?:head|script|style|svg|r[pt]|template|button|select)$/;

/** `enter` returns false to pass over an element, which is then not left either. */
type Visitor = {
  enter?(element: Element): boolean;
  text?(data: string): void;
  leave?(element: Element): void;
  isDone?(): boolean;
};

/** Visits nodes in the order of reading, without recursion: tags that are never closed nest thousands deep. */
export function walk(nodes: Node[], visitor: Visitor): void {
  const open: { element?: Element; nodes: Node[]; next: number }[] = [{ nodes, next: 0 }];
  for (let top = open.at(-1); top; top = open.at(-1)) {
    const node = top.nodes[top.next++];
    if (visitor.isDone?.()) return;
    if (!node) {
      open.pop();
      if (top.element) visitor.leave?.(top.element);
    } else if (DomUtils.isText(node)) visitor.text?.(node.data);
    else if (DomUtils.isCDATA(node)) open.push({ nodes: node.children, next: 0 });
    else if (DomUtils.isTag(node) && (visitor.enter?.(node) ?? true))
      open.push({ element: node, nodes: node.children, next: 0 });
  }
}

/** An element's text, trimmed. Reading stops soon after `limit` characters. */
export function textIn(element: Element, limit = Number.POSITIVE_INFINITY): string {
  let text = "";
  walk(element.children, {
    enter: ({ name }) => !NEVER_TEXT.test(name),
    isDone: () => text.length > limit && text.trimEnd().length > limit,
    text(data) {
      text += text === "" ? data.trimStart() : data;
    },
  });
  return text.trimEnd();
}

export function parentOf({ parent }: Element): Element | undefined {
  return parent && DomUtils.isTag(parent) ? parent : undefined;
}

/** The element itself or the nearest of its first few ancestors that fits. */
export function closest(element: Element, fits: (element: Element) => boolean): Element | undefined {
  let found: Element | undefined = element;
  for (let steps = 0; found && steps < 8; steps++, found = parentOf(found)) if (fits(found)) return found;
  return undefined;
}
