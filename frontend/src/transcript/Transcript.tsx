import { ArrowDown } from "lucide-react";
import { memo, type Ref, useImperativeHandle, useLayoutEffect, useMemo } from "react";
import { useTranslation } from "react-i18next";
import { Virtualizer } from "virtua";
import { usePart } from "../api/store";
import type { Feed } from "../chat/feed";
import { Button } from "../ui/Button";
import { FoldsContext } from "./Fold";
import { Progress } from "./Progress";
import { Row } from "./Row";
import styles from "./Transcript.module.css";
import { useFollow } from "./useFollow";

const typicalRowPixels = 56;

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
  const { scroller, away, follow, release, keepUp, onScroll, onWheel } = useFollow();
  const rows = useMemo(() => ({ length: total }), [total]);
  const folds = useMemo(() => ({ opened: new Map<number, boolean>(), onToggle: release }), [release]);

  useImperativeHandle(ref, () => ({ follow }), [follow]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: these change the height before any row is measured
  useLayoutEffect(keepUp, [total, asking]);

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
        onScroll={onScroll}
        onWheel={onWheel}
      >
        <FoldsContext value={folds}>
          <Virtualizer data={rows} itemSize={typicalRowPixels} bufferSize={400} onResize={keepUp}>
            {(_, index) => <Row key={index} feed={feed} index={index} />}
          </Virtualizer>
        </FoldsContext>
        <div className={styles.foot}>{turn && !asking && <Progress feed={feed} started={turn} />}</div>
      </div>
      {away && (
        <Button icon={ArrowDown} className={styles.latest} onClick={follow}>
          {t("transcript.latest")}
        </Button>
      )}
    </div>
  );
});
