import { TextQuote, X } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { quote } from "../composer/draft";
import type { DiffLine } from "../transcript/diff";
import type { Picking } from "../transcript/Lines";
import { Button, IconButton } from "../ui/Button";
import styles from "./files.module.css";
import { quotation, rangeOf } from "./quotation";

interface Props {
  conversation: string;
  path: string;
  lines: DiffLine[];
  children(picking: Picking): ReactNode;
}

function placeOf(node: Node | null | undefined, within: HTMLElement | null): number | undefined {
  const line = (node instanceof Element ? node : node?.parentElement)?.closest<HTMLElement>("[data-place]");
  return line && within?.contains(line) ? Number(line.dataset.place) : undefined;
}

/** Lets the user pick lines, by their numbers or by selecting their text, and quote them into the composer. */
export function Quotable({ conversation, path, lines, children }: Props) {
  const { t } = useTranslation();
  const box = useRef<HTMLDivElement>(null);
  const [picked, setPicked] = useState<{ anchor: number; head: number }>();

  useEffect(() => {
    function follow() {
      const selection = document.getSelection();
      if (!selection || selection.isCollapsed) return;
      const anchor = placeOf(selection.anchorNode, box.current);
      const head = placeOf(selection.focusNode, box.current);
      if (anchor !== undefined && head !== undefined) setPicked({ anchor, head });
    }
    document.addEventListener("selectionchange", follow);
    return () => document.removeEventListener("selectionchange", follow);
  }, []);

  const from = picked ? Math.min(picked.anchor, picked.head) : 0;
  const to = picked ? Math.max(picked.anchor, picked.head) + 1 : 0;
  const chosen = lines.slice(from, to);
  const range = rangeOf(chosen);

  function clear() {
    document.getSelection()?.removeAllRanges();
    setPicked(undefined);
  }

  function onPick(head: number, extend: boolean) {
    clear();
    if (extend && picked) setPicked({ anchor: picked.anchor, head });
    else if (from !== head || to !== head + 1) setPicked({ anchor: head, head });
  }

  function send() {
    clear();
    quote(conversation, quotation(path, chosen));
  }

  return (
    <div ref={box}>
      {children({ from, to, head: picked?.head ?? 0, onPick })}
      {range && (
        <div className={styles.quote}>
          <Button look="primary" icon={TextQuote} onClick={send}>
            {t("changes.quote", { count: range.split("-").length, range })}
          </Button>
          <IconButton icon={X} label={t("changes.unpick")} onClick={clear} />
        </div>
      )}
    </div>
  );
}
