import { type RefObject, useEffect, useEffectEvent, useState } from "react";
import type { VirtualizerHandle } from "virtua";
import { usePart } from "../api/store";
import type { Feed } from "../chat/feed";
import type { Place } from "./layout";

const markMillis = 2500;

/** A request to show a row. Each is a new object, so that the same row can be asked for twice. */
export interface Sought {
  index: number;
}

interface Options {
  feed: Feed;
  list: RefObject<VirtualizerHandle | null>;
  places: Place[];
  /** Stops following the end, and opens whatever hides the row. */
  prepare(index: number): void;
}

/** Scrolls to the sought row once it is loaded and in the list. Gives its index while it is to be marked. */
export function useSeek(sought: Sought | undefined, { feed, list, places, prepare }: Options) {
  const [marked, setMarked] = useState<number>();
  const ready = usePart(feed, ({ items }) => sought !== undefined && items.has(sought.index));
  const listed = sought !== undefined && places.includes(sought.index);
  const begin = useEffectEvent(prepare);
  const scroll = useEffectEvent((index: number) => {
    prepare(index);
    list.current?.scrollToIndex(places.indexOf(index), { align: "start", offset: -60 });
  });

  useEffect(() => {
    if (!sought) return;
    feed.need(sought.index);
    begin(sought.index);
  }, [feed, sought]);

  const due = ready && listed ? sought : undefined;
  const [reached, setReached] = useState<Sought>();
  if (due && due !== reached) setReached(due);

  useEffect(() => {
    if (!reached) return;
    scroll(reached.index);
    setMarked(reached.index);
    const timer = setTimeout(() => setMarked(undefined), markMillis);
    return () => clearTimeout(timer);
  }, [reached]);
  return marked;
}
