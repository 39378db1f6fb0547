import { toChildArray, type VNode } from "preact";
import { expect, test } from "vitest";
import { Markdown } from "./Markdown";

/** An element as its tag, its address if it has one, and its children. Text stays a string. */
function outline(node: VNode | string | number): unknown {
  if (typeof node !== "object") return node;
  const { children, href } = node.props as { children: VNode[]; href?: string };
  return [node.type, ...(href ? [href] : []), ...toChildArray(children).map(outline)];
}

test.each([
  ["# Snap\n\n## The *deal*", [["h2", "The ", ["em", "deal"]]]],
  ["- `3D` < `4D` & more", [["ul", ["li", ["code", "3D"], " < ", ["code", "4D"], " & more"]]]],
  ["<script>deal()</script>", ["<script>deal()</script>"]],
  ["a <b>bold</b> move", [["p", "a ", "<b>", "bold", "</b>", " move"]]],
  ["[rules](javascript:deal())", [["p", "rules"]]],
  ["[rules](https://example.org)", [["p", ["a", "https://example.org", "rules"]]]],
  ["![a hand](https://example.org/hand.png)", [["p", "a hand"]]],
])("%s", (text, drawn) => {
  expect(outline(Markdown({ text }))).toEqual(["div", ...drawn]);
});
