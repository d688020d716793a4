import { Maximize2, Orbit, X } from "lucide-react";
import { useTranslation } from "react-i18next";
import { api } from "../api/bridge";
import type { Summary } from "../api/generated";
import { useZoomKeys } from "../appearance/zoom";
import { useOverview } from "../models/roster";
import { SurfaceChat, SurfaceControls, startAnew, useSurface } from "../surface/SurfaceChat";
import { Alerts, attempt } from "../ui/Alerts";
import { Boundary } from "../ui/Boundary";
import { Button, IconButton } from "../ui/Button";
import { chords, useKey } from "../ui/keys";
import { Empty } from "../ui/layout";
import styles from "./Assistant.module.css";

/** Hands the conversation to the main window. One that has not begun stays here. */
async function moveToMain(summary?: Summary) {
  const begun = summary?.title ? summary : undefined;
  await api.showInMain(begun?.id ?? "");
  if (begun) await startAnew("assistant", begun.project);
  await api.hideAssistant();
}

/** The floating assistant's window. */
export function Assistant() {
  const { t } = useTranslation();
  const held = useSurface("assistant");
  const needsModel = useOverview()?.chosen === false;
  const summary = needsModel ? undefined : held.value;
  const move = () => attempt(moveToMain(summary));
  useZoomKeys();
  useKey(chords.newConversation, () => summary && attempt(startAnew("assistant", summary.project)));

  return (
    <main className={styles.assistant}>
      <header className={styles.header}>
        <Orbit className={styles.emblem} />
        <h1 className="unseen">{t("assistant.title")}</h1>
        {summary ? <SurfaceControls surface="assistant" summary={summary} /> : <span className="grow" />}
        <IconButton icon={Maximize2} label={t(summary?.title ? "assistant.move" : "assistant.main")} onClick={move} />
        <IconButton
          icon={X}
          label={t("assistant.close")}
          aria-keyshortcuts="Escape"
          onClick={() => attempt(api.hideAssistant())}
        />
      </header>
      <Boundary key={summary?.id}>
        {needsModel ? (
          <Empty icon={Orbit} title={t("welcome.title")} text={t("assistant.needsModel")}>
            <Button look="primary" onClick={move}>
              {t("assistant.chooseModel")}
            </Button>
          </Empty>
        ) : (
          <SurfaceChat held={held} escStops={false} onExpand={move} />
        )}
      </Boundary>
      <Alerts />
    </main>
  );
}
