import { useMemo, useRef, useState, type WheelEvent } from "react";

/** Scroll positions are rounded, and zoom makes it worse. */
const slackPixels = 4;
const awayPixels = 120;
const settleMillis = 150;

const gap = (box: HTMLElement) => box.scrollHeight - box.scrollTop - box.clientHeight;

/** Keeps a scrolling box at its end as it grows, from when the user gets there until they scroll up. */
export function useFollow() {
  const scroller = useRef<HTMLDivElement>(null);
  const [away, setAway] = useState(false);

  const controls = useMemo(() => {
    let following = true;
    let lastTop = 0;

    function note(box: HTMLElement) {
      lastTop = box.scrollTop;
      setAway(!following && gap(box) > awayPixels);
    }

    /** To be called whenever the box or its content has changed size. */
    function keepUp() {
      const box = scroller.current;
      if (!box) return;
      if (box.scrollHeight <= box.clientHeight) following = true;
      if (following) box.scrollTop = box.scrollHeight;
      note(box);
    }

    function onScroll() {
      const box = scroller.current;
      if (!box) return;
      if (gap(box) <= slackPixels) following ||= box.scrollTop > lastTop;
      else if (box.scrollTop < lastTop) following = false;
      note(box);
    }

    // The wheel is heard before its scroll, which the next line of a stream would otherwise undo.
    function onWheel({ deltaY, target }: WheelEvent) {
      const box = scroller.current;
      if (!box) return;
      if (deltaY < 0 && !scrollsWithin(target, box)) following = false;
      else if (deltaY > 0 && gap(box) <= awayPixels) following = true;
    }

    function follow() {
      following = true;
      keepUp();
    }

    /** Holds the place while the user opens a row, and follows again if the end is still in view. */
    function release() {
      following = false;
      setTimeout(() => {
        if (scroller.current && gap(scroller.current) <= slackPixels) following = true;
      }, settleMillis);
    }

    return { keepUp, onScroll, onWheel, follow, release };
  }, []);

  return { scroller, away, ...controls };
}

/** Whether something between the target and the box can still scroll up, and so takes the wheel. */
function scrollsWithin(target: EventTarget, box: HTMLElement): boolean {
  if (!(target instanceof Element) || target === box) return false;
  return target.scrollTop > 0 || (target.parentElement !== null && scrollsWithin(target.parentElement, box));
}
