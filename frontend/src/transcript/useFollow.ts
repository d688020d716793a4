import { type KeyboardEvent, useMemo, useRef, useState, type WheelEvent } from "react";

/** Scroll positions are rounded, and zoom makes it worse. */
const slackPixels = 4;
const awayPixels = 120;
const settleMillis = 150;
const glideMillis = 1000;

const keyDirections: Record<string, number> = { ArrowUp: -1, PageUp: -1, Home: -1, ArrowDown: 1, PageDown: 1 };

const gap = (box: HTMLElement) => box.scrollHeight - box.scrollTop - box.clientHeight;

/** Keeps a scrolling box at its end as it grows, from when the user gets there until they scroll up. */
export function useFollow() {
  const scroller = useRef<HTMLDivElement>(null);
  const [away, setAway] = useState(false);

  const controls = useMemo(() => {
    let following = true;
    let lastTop = 0;
    let lastHeight = 0;
    // Where the end was when the user last set off downwards. A fast stream has moved it by the time they arrive.
    let aim = Infinity;
    // A glide down to that end may outlast the user's arrival, and then pulls the box back up to it.
    let glideEnds = 0;

    function note(box: HTMLElement) {
      lastTop = box.scrollTop;
      lastHeight = box.clientHeight;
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
      // A box that grows, as when a card leaves, is scrolled up by the browser and not by the user.
      if (box.clientHeight !== lastHeight) return keepUp();
      if (following && performance.now() < glideEnds) return keepUp();
      const atEnd = box.scrollTop + box.clientHeight >= Math.min(aim, box.scrollHeight) - slackPixels;
      if (box.scrollTop > lastTop && atEnd) following = true;
      if (box.scrollTop < lastTop && gap(box) > slackPixels) leave();
      note(box);
    }

    // Input is heard before its scroll, which the next line of a stream would otherwise undo.
    function setOff(direction: number, target: EventTarget) {
      const box = scroller.current;
      if (!box) return;
      if (direction > 0) {
        aim = box.scrollHeight;
        glideEnds = performance.now() + glideMillis;
      }
      if (direction < 0 && box.scrollTop > 0 && !scrollsWithin(target, box)) leave();
    }

    function leave() {
      following = false;
      aim = Infinity;
    }

    function follow() {
      following = true;
      keepUp();
    }

    /** Holds the place while the user opens a row, and follows again if the end is still in view. */
    function release() {
      leave();
      setTimeout(() => {
        if (scroller.current && gap(scroller.current) <= slackPixels) following = true;
      }, settleMillis);
    }

    const listeners = {
      onScroll,
      onWheel: (event: WheelEvent) => setOff(event.deltaY, event.target),
      onKeyDown(event: KeyboardEvent) {
        setOff(keyDirections[event.key] ?? 0, event.target);
        if (event.key !== "Home" && event.key !== "End") return;
        // The browser would glide there, and stop at the first row that had to be measured.
        event.preventDefault();
        if (event.key === "End") follow();
        else scroller.current?.scrollTo(0, 0);
      },
    };
    return { keepUp, follow, leave, release, listeners };
  }, []);

  return { scroller, away, ...controls };
}

/** Whether something between the target and the box can still scroll up, and so takes the wheel. */
function scrollsWithin(target: EventTarget, box: HTMLElement): boolean {
  if (!(target instanceof Element) || target === box) return false;
  return target.scrollTop > 0 || (target.parentElement !== null && scrollsWithin(target.parentElement, box));
}
