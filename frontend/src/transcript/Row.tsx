import { Brain } from "lucide-react";
import { memo, useEffect } from "react";
import { useTranslation } from "react-i18next";
import type { Item } from "../api/generated";
import { usePart } from "../api/store";
import { UndoRow } from "../changes/UndoRow";
import type { Feed } from "../chat/feed";
import { duration } from "../i18n/format";
import { Markdown } from "../markdown/Markdown";
import { PlanRow } from "../plan/PlanRow";
import { Boundary } from "../ui/Boundary";
import { CopyButton } from "../ui/CopyButton";
import { EndingRow } from "./EndingRow";
import { Fold } from "./Fold";
import { stretchOf } from "./layout";
import { SummaryRow } from "./SummaryRow";
import { isPlanWork, ToolRow } from "./ToolRow";
import styles from "./Transcript.module.css";
import { UserRow } from "./UserRow";

/** Earlier items are fetched this far ahead, so that scrolling up finds them ready. */
const lookBehind = 40;

export const Row = memo(function Row({ feed, index, marked }: { feed: Feed; index: number; marked?: boolean }) {
  const item = usePart(feed, (state) => state.items.get(index));
  const aside = usePart(feed, (state) => stretchOf(state.status?.abandoned, index) !== undefined);
  const missing = item === undefined;

  useEffect(() => {
    if (missing) feed.need(index);
    feed.need(Math.max(0, index - lookBehind));
  }, [feed, index, missing]);

  if (item?.kind === "void" || (item?.kind === "text" && !item.text?.trim())) return null;
  if (item?.tool && isPlanWork(item.tool)) return null;
  return (
    <div
      className={styles.row}
      data-kind={item?.kind}
      data-first={(index === 0 && !aside) || undefined}
      data-aside={aside || undefined}
      data-marked={marked || undefined}
    >
      <Boundary fallback={item?.text && <p className={styles.plain}>{item.text}</p>}>
        {item ? <Content feed={feed} item={item} aside={aside} /> : <div className={styles.placeholder} />}
      </Boundary>
    </div>
  );
});

function Content({ feed, item, aside }: { feed: Feed; item: Item; aside: boolean }) {
  const { t } = useTranslation();
  const { text = "", open = false, millis } = item;
  if (item.tool) return <ToolRow conversation={feed.id} item={item} tool={item.tool} />;
  if (item.ending) return <EndingRow feed={feed} index={item.index} ending={item.ending} aside={aside} />;
  if (item.plan) return <PlanRow feed={feed} entry={item.plan} />;
  if (item.shrank) return <SummaryRow item={item} shrank={item.shrank} />;
  if (item.undo) return <UndoRow entry={item.undo} />;
  if (item.kind === "user") return <UserRow conversation={feed.id} item={item} aside={aside} />;

  if (item.kind === "reasoning") {
    const done = millis
      ? t("transcript.thoughtFor", { time: duration(Math.max(1000, millis - (millis % 1000))) })
      : t("transcript.thought");
    return (
      <Fold index={item.index} icon={<Brain />} summary={open ? t("transcript.thinking") : done} hinted>
        <div className={styles.thoughts}>
          <Markdown text={text} streaming={open} />
        </div>
      </Fold>
    );
  }

  return (
    <div className={styles.answer}>
      <Markdown text={text} streaming={open} />
      {!open && <CopyButton text={text} label={t("transcript.copy")} />}
    </div>
  );
}
