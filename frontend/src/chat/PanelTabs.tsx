import { use } from "react";
import { useTranslation } from "react-i18next";
import { Review } from "../changes/review";
import { number } from "../i18n/format";
import type { Panel } from "../plan/usePanel";
import styles from "../ui/Segmented.module.css";

/** Switches the panel between the plan and the changes. */
export function PanelTabs({ panel }: { panel: Panel }) {
  const { t } = useTranslation();
  const files = use(Review).all?.files.length ?? 0;
  const tab = (name: Panel["tab"]) => {
    const active = panel.tab === name;
    return {
      role: "tab",
      className: styles.segment,
      "aria-selected": active,
      "data-active": active ? "" : undefined,
      // Each panel draws its own tabs, so the focus has to follow a switch.
      autoFocus: active && panel.switched,
      onClick: () => panel.switchTo(name),
    };
  };
  return (
    <div role="tablist" className={styles.track}>
      <button type="button" {...tab("plan")}>
        {t("plan.title")}
      </button>
      <button type="button" {...tab("changes")}>
        {t("changes.title")} {files > 0 && number(files)}
      </button>
    </div>
  );
}
