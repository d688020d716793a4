// biome-ignore-all lint/suspicious/noArrayIndexKey: a piece of a text has no identity but its place
import type { RootContent } from "hast";
import dockerfile from "highlight.js/lib/languages/dockerfile";
import { common, createLowlight } from "lowlight";
import { Fragment, type ReactNode } from "react";
import styles from "./highlight.module.css";

const lowlight = createLowlight({ ...common, dockerfile });

/** Colours code as React elements, or leaves it plain if its language is unknown. `write` draws each run of text. */
export function highlight(code: string, language: string, write = (text: string): ReactNode => text): ReactNode {
  function draw(node: RootContent, place: number): ReactNode {
    if (node.type !== "element") return node.type === "text" && <Fragment key={place}>{write(node.value)}</Fragment>;
    return (
      <span key={place} className={[node.properties.className].flat().join(" ")}>
        {node.children.map(draw)}
      </span>
    );
  }
  if (!lowlight.registered(language)) return write(code);
  return <span className={styles.coloured}>{lowlight.highlight(language, code).children.map(draw)}</span>;
}
