import { Maximize2 } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { SurfaceChat, SurfaceControls, useSurface } from "../surface/SurfaceChat";
import { Boundary } from "../ui/Boundary";
import { IconButton } from "../ui/Button";
import { Group } from "../ui/layout";
import { showConversation } from "../window/navigation";
import styles from "./Dashboard.module.css";

/** The dashboard's own chat. */
export function Widget() {
  const { t } = useTranslation();
  const held = useSurface("widget");
  const summary = held.value;
  const expand = () => showConversation(summary?.id);

  // Inert while it arrives, or its composer would take the cursor and scroll what waits out of a narrow window.
  const [arrived, setArrived] = useState(false);
  useEffect(() => setArrived(summary !== undefined), [summary]);

  return (
    <Group title={t("dashboard.chat")} className={styles.widget}>
      {summary && (
        <div className={styles.widgetBar}>
          <SurfaceControls surface="widget" summary={summary} />
          <IconButton icon={Maximize2} label={t("surface.expand")} disabled={!summary.title} onClick={expand} />
        </div>
      )}
      <div className={styles.chat} inert={summary && !arrived}>
        <Boundary key={summary?.id}>
          <SurfaceChat held={held} escStops onExpand={expand} />
        </Boundary>
      </div>
    </Group>
  );
}
