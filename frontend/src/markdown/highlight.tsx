// biome-ignore-all lint/suspicious/noArrayIndexKey: a piece of a text has no identity but its place
import type { RootContent } from "hast";
import dockerfile from "highlight.js/lib/languages/dockerfile";
import { common, createLowlight } from "lowlight";
import type { ReactNode } from "react";

const lowlight = createLowlight({ ...common, dockerfile });

/** Colours code as React elements, or leaves it plain if its language is unknown. */
export function highlight(code: string, language: string): ReactNode {
  return lowlight.registered(language) ? lowlight.highlight(language, code).children.map(draw) : code;
}

function draw(node: RootContent, place: number): ReactNode {
  if (node.type !== "element") return node.type === "text" ? node.value : null;
  return (
    <span key={place} className={[node.properties.className].flat().join(" ")}>
      {node.children.map(draw)}
    </span>
  );
}
