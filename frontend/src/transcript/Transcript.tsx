import { ArrowDown } from "lucide-react";
import { memo, type Ref, useImperativeHandle, useLayoutEffect, useMemo, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { Virtualizer, type VirtualizerHandle } from "virtua";
import { usePart } from "../api/store";
import type { Feed } from "../chat/feed";
import { Button } from "../ui/Button";
import { AbandonedRow } from "./AbandonedRow";
import { FoldsContext } from "./Fold";
import { layOut, type Place, stretchOf } from "./layout";
import { Compacting, Progress } from "./Progress";
import { Row } from "./Row";
import styles from "./Transcript.module.css";
import { useFollow } from "./useFollow";
import { type Sought, useSeek } from "./useSeek";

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

interface Props {
  feed: Feed;
  sought?: Sought;
  ref?: Ref<TranscriptHandle>;
}

/** A conversation's items. Only those near the viewport are in the page. */
export const Transcript = memo(function Transcript({ feed, sought, ref }: Props) {
  const { t } = useTranslation();
  const total = usePart(feed, (state) => state.total);
  const asking = usePart(feed, (state) => state.status?.question !== undefined);
  const turn = usePart(feed, (state) => state.status?.turn?.started);
  const compacting = usePart(feed, (state) => state.status?.compacting);
  const { scroller, away, follow, leave, release, keepUp, listeners } = useFollow();
  const list = useRef<VirtualizerHandle>(null);
  const [batch, setBatch] = useState(0);
  const abandoned = usePart(feed, (state) => state.status?.abandoned);
  const [opened, setOpened] = useState<number[]>([]);
  const places = useMemo(() => layOut(total, abandoned, opened), [total, abandoned, opened]);
  const folds = useMemo(() => ({ opened: new Map<number, boolean>(), onToggle: release }), [release]);

  const marked = useSeek(sought, { feed, list, places, prepare });

  useImperativeHandle(ref, () => ({ follow }), [follow]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: these change the height before any row is measured
  useLayoutEffect(keepUp, [places.length, asking]);

  function prepare(index: number) {
    leave();
    const stretch = stretchOf(abandoned, index);
    if (stretch && !opened.includes(stretch.from)) setOpened([...opened, stretch.from]);
  }

  function draw(place: Place) {
    if (typeof place === "number") return <Row key={place} feed={feed} index={place} marked={place === marked} />;
    const { from } = place;
    const open = opened.includes(from);
    function toggle() {
      release();
      setOpened(open ? opened.filter((other) => other !== from) : [...opened, from]);
    }
    return <AbandonedRow key={`before ${from}`} first={from === 0} open={open} onToggle={toggle} />;
  }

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
            keepMounted={away ? rowsAhead(batch).filter((place) => place < places.length) : undefined}
            onScroll={(offset) => setBatch(Math.floor((list.current?.findItemIndex(offset) ?? 0) / batchRows))}
            data={places}
            itemSize={typicalRowPixels}
            bufferSize={400}
            onResize={keepUp}
          >
            {draw}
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
