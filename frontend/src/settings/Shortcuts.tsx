import { useTranslation } from "react-i18next";
import { chordLabel, chords } from "../ui/keys";
import { Entry, Group } from "../ui/layout";
import { Hotkey } from "./Hotkey";
import styles from "./Settings.module.css";

export function Shortcuts() {
  const { t } = useTranslation();
  const groups = {
    window: {
      [t("sidebar.newConversation")]: chordLabel(chords.newConversation),
      [t("sidebar.openProject")]: chordLabel(chords.openProject),
      [t("palette.title")]: chordLabel(chords.search),
      [t("dashboard.title")]: chordLabel(chords.dashboard),
      [t("settings.title")]: chordLabel(chords.settings),
      [t("zoom.in")]: chordLabel(chords.zoomIn),
      [t("zoom.out")]: chordLabel(chords.zoomOut),
      [t("zoom.reset")]: chordLabel(chords.resetZoom),
      [t("quit.name")]: chordLabel(chords.quit),
    },
    conversation: {
      [t("composer.send")]: "Enter",
      [t("shortcuts.newLine")]: "Shift Enter",
      [t("queue.steer")]: chordLabel(chords.sendToTurn),
      [t("composer.stop")]: "Esc",
      [t("shortcuts.switchMode")]: chordLabel(chords.switchMode),
      [t("shortcuts.focusComposer")]: chordLabel(chords.focusComposer),
    },
    questions: {
      [t("question.choices.once")]: chordLabel(chords.once),
      [t("question.choices.always")]: chordLabel(chords.always),
      [t("question.familyHint")]: chordLabel(chords.family),
      [t("question.choices.deny")]: chordLabel(chords.deny),
    },
  };
  const lists = (["window", "conversation", "questions"] as const).map((group) => (
    <Group key={group} title={t(`shortcuts.${group}`)}>
      {Object.entries(groups[group]).map(([action, keys]) => (
        <Entry key={action} title={action} controls={<kbd className={styles.key}>{keys}</kbd>} />
      ))}
    </Group>
  ));
  return (
    <>
      <Hotkey />
      {lists}
    </>
  );
}
