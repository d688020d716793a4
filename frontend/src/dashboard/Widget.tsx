import { Maximize2 } from "lucide-react";
import { type RefObject, useLayoutEffect } from "react";
import { useTranslation } from "react-i18next";
import { SurfaceChat, SurfaceControls, useSurface } from "../surface/SurfaceChat";
import { Boundary } from "../ui/Boundary";
import { IconButton } from "../ui/Button";
import { Group } from "../ui/layout";
import { showConversation } from "../window/navigation";
import styles from "./Dashboard.module.css";

/** The dashboard's own chat. */
export function Widget({ scroller }: { scroller: RefObject<HTMLElement | null> }) {
  const { t } = useTranslation();
  const held = useSurface("widget");
  const summary = held.value;
  const expand = () => showConversation(summary?.id);

  // The composer takes the cursor as it comes, which in a narrow window would scroll what waits out of sight.
  const arrived = summary !== undefined;
  useLayoutEffect(() => {
    if (arrived && scroller.current) scroller.current.scrollTop = 0;
  }, [arrived, scroller]);

  return (
    <Group title={t("dashboard.chat")} className={styles.widget}>
      {summary && (
        <div className={styles.widgetBar}>
          <SurfaceControls surface="widget" summary={summary} />
          <IconButton icon={Maximize2} label={t("surface.expand")} disabled={!summary.title} onClick={expand} />
        </div>
      )}
      <Boundary key={summary?.id}>
        <SurfaceChat held={held} escStops onExpand={expand} />
      </Boundary>
    </Group>
  );
}
