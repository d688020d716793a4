import { ChevronDown, Files, GitCommitHorizontal, MessageSquare, Undo2, X } from "lucide-react";
import { use } from "react";
import { useTranslation } from "react-i18next";
import type { ChangeSet, Status } from "../api/generated";
import { PanelTabs } from "../chat/PanelTabs";
import frame from "../plan/PlanPanel.module.css";
import type { Panel, Source } from "../plan/usePanel";
import { clock } from "../plan/words";
import { Button, IconButton } from "../ui/Button";
import { ActionMenu, usePopup } from "../ui/popups";
import styles from "./files.module.css";
import { Review } from "./review";
import { Recorded, Uncommitted } from "./sources";

/** The files that the conversation changed, or that git has not committed. */
export function ChangesPanel({ status, panel, onDone }: { status: Status; panel: Panel; onDone(): void }) {
  const { t } = useTranslation();
  const sets = use(Review).all?.sets ?? [];
  const { trigger, popup } = usePopup("menu");
  const { source, showChanges } = panel;
  // A turn may have nothing recorded, or not yet.
  const set =
    typeof source === "number"
      ? (sets.find((one) => one.number === source) ?? { number: source, title: "", at: "" })
      : undefined;

  const nameOf = ({ undo, title }: ChangeSet) => (undo ? t("changes.anUndo") : title || t("changes.aTurn"));
  const choice = (value: Source) => ({ key: String(value), current: value === source, run: () => showChanges(value) });
  const actions = [
    { ...choice("all"), icon: Files, label: t("changes.all") },
    { ...choice("uncommitted"), icon: GitCommitHorizontal, label: t("changes.uncommitted") },
    ...sets.toReversed().map((one) => ({
      ...choice(one.number),
      icon: one.undo ? Undo2 : MessageSquare,
      label: `${clock(one.at)} · ${nameOf(one)}`,
    })),
  ];
  const shown = set ? nameOf(set) : t(source === "all" ? "changes.all" : "changes.uncommitted");

  function close() {
    panel.close();
    onDone();
  }

  return (
    <section aria-label={t("changes.title")} className={frame.panel} data-shown={panel.shown}>
      <header className={frame.top}>
        {status.plan ? <PanelTabs panel={panel} /> : <h2>{t("changes.title")}</h2>}
        <div className={styles.scope}>
          <Button look="quiet" aria-label={t("changes.showing", { what: shown })} {...trigger}>
            <span className="clip">{shown}</span>
            <ChevronDown className="chevron" />
          </Button>
        </div>
        {popup && <ActionMenu {...popup} label={t("changes.scopes")} actions={actions} />}
        <IconButton icon={X} label={t("changes.close")} onClick={close} />
      </header>
      {source === "uncommitted" ? (
        <Uncommitted status={status} />
      ) : (
        <Recorded key={source} status={status} set={set} onUncommitted={() => showChanges("uncommitted")} />
      )}
    </section>
  );
}
