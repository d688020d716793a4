import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { usePart } from "../api/store";
import type { Feed, FeedState } from "../chat/feed";
import { elapsed, number } from "../i18n/format";
import { Spinner } from "../ui/Status";
import { useNow } from "../ui/useNow";

const charactersPerToken = 4;
const sampledSeconds = 4;

function phase({ items, total }: FeedState) {
  // Calls run side by side, so the one still open need not be the last.
  for (let index = total - 1; items.get(index)?.tool; index--) {
    if (items.get(index)?.open) return "working";
  }
  const last = items.get(total - 1);
  if (!last?.open) return "waiting";
  return last.kind === "reasoning" ? "thinking" : "writing";
}

/** Estimates the tokens a second of the last few seconds, while the model streams. */
function useSpeed(feed: Feed, streaming: boolean): number {
  const [speed, setSpeed] = useState(0);
  useEffect(() => {
    if (!streaming) return;
    const samples = [feed.get().streamed];
    const timer = setInterval(() => {
      const { streamed } = feed.get();
      setSpeed((streamed - (samples[0] ?? streamed)) / charactersPerToken / samples.length);
      if (samples.push(streamed) > sampledSeconds) samples.shift();
    }, 1000);
    return () => {
      clearInterval(timer);
      setSpeed(0);
    };
  }, [feed, streaming]);
  return speed;
}

/** Shows that a turn is alive, however slow its model. */
export function Progress({ feed, started }: { feed: Feed; started: string }) {
  const { t } = useTranslation();
  const doing = usePart(feed, phase);
  const speed = useSpeed(feed, doing === "thinking" || doing === "writing");
  const parts = [t(`progress.${doing}`), elapsed(started, useNow(500))];
  if (speed > 0)
    parts.push(t("progress.speed", { speed: number(speed, { maximumFractionDigits: speed < 10 ? 1 : 0 }) }));
  return (
    <>
      <Spinner /> {parts.join(" · ")}
    </>
  );
}

/** Shows that a summary is being written, with or without a turn. */
export function Compacting() {
  const { t } = useTranslation();
  const [started] = useState(() => new Date().toISOString());
  return (
    <>
      <Spinner /> {t("progress.compacting")} · {elapsed(started, useNow(500))}
    </>
  );
}
