import { memo, useMemo, useRef } from "react";
import { noBlocks, splitBlocks } from "./blocks";
import styles from "./Markdown.module.css";
import { Nodes } from "./Nodes";

/** Draws Markdown as React elements. HTML in it is shown as the text that it is, and nothing in it is fetched. */
export const Markdown = memo(function Markdown({ text, streaming = false }: { text: string; streaming?: boolean }) {
  const earlier = useRef(noBlocks);
  const { tokens } = useMemo(() => {
    // A finished text is parsed whole, since a link may be defined far from its use.
    earlier.current = splitBlocks(text, streaming ? earlier.current : noBlocks);
    return earlier.current;
  }, [text, streaming]);
  return (
    <div className={styles.markdown}>
      <Nodes tokens={tokens} growing={streaming} />
    </div>
  );
});
