import { ArrowDown } from "lucide-react";
import { memo, type Ref, useImperativeHandle, useLayoutEffect, useMemo, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { Virtualizer, type VirtualizerHandle } from "virtua";
import { usePart } from "../api/store";
import type { Feed } from "../chat/feed";
import { Button } from "../ui/Button";
import { FoldsContext } from "./Fold";
import { Compacting, Progress } from "./Progress";
import { Row } from "./Row";
import styles from "./Transcript.module.css";
import { useFollow } from "./useFollow";

const typicalRowPixels = 56;
const batchRows = 20;

/**
 * The rows to keep drawn ahead of someone who scrolls up. Measuring a row above the viewport corrects the
 * scroll position, and that cuts WebKit's smooth scrolling short; in batches it happens too seldom to be felt.
 */
function rowsAhead(batch: number): number[] {
  return Array.from({ length: 2 * batchRows }, (_, place) => (batch - 1) * batchRows + place).filter(
    (index) => index >= 0,
  );
}

export interface TranscriptHandle {
  /** Goes to the end, and stays there as the conversation grows. */
  follow(): void;
}

/** A conversation's items. Only those near the viewport are in the page. */
export const Transcript = memo(function Transcript({ feed, ref }: { feed: Feed; ref?: Ref<TranscriptHandle> }) {
  const { t } = useTranslation();
  const total = usePart(feed, (state) => state.total);
  const asking = usePart(feed, (state) => state.status?.question !== undefined);
  const turn = usePart(feed, (state) => state.status?.turn?.started);
  const compacting = usePart(feed, (state) => state.status?.compacting);
  const { scroller, away, follow, release, keepUp, listeners } = useFollow();
  const list = useRef<VirtualizerHandle>(null);
  const [batch, setBatch] = useState(0);
  const rows = useMemo(() => ({ length: total }), [total]);
  const folds = useMemo(() => ({ opened: new Map<number, boolean>(), onToggle: release }), [release]);

  useImperativeHandle(ref, () => ({ follow }), [follow]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: these change the height before any row is measured
  useLayoutEffect(keepUp, [total, asking]);

  function goToLatest() {
    scroller.current?.focus(); // its button is about to go
    follow();
  }

  return (
    <div className={styles.transcript} data-asking={asking || undefined}>
      <div
        ref={scroller}
        role="log"
        aria-live="off"
        aria-label={t("transcript.title")}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
        className={styles.scroller}
        {...listeners}
      >
        <FoldsContext value={folds}>
          <Virtualizer
            ref={list}
            keepMounted={away ? rowsAhead(batch) : undefined}
            onScroll={(offset) => setBatch(Math.floor((list.current?.findItemIndex(offset) ?? 0) / batchRows))}
            data={rows}
            itemSize={typicalRowPixels}
            bufferSize={400}
            onResize={keepUp}
          >
            {(_, index) => <Row key={index} feed={feed} index={index} />}
          </Virtualizer>
        </FoldsContext>
        <div className={styles.foot}>
          {compacting && <Compacting />}
          {turn && !asking && !compacting && <Progress feed={feed} started={turn} />}
        </div>
      </div>
      {away && (
        <Button icon={ArrowDown} className={styles.latest} onClick={goToLatest}>
          {t("transcript.latest")}
        </Button>
      )}
    </div>
  );
});
