import { type KeyboardEvent, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/bridge";
import { useAction } from "../api/useAction";
import { useLoad } from "../api/useLoad";
import { Button } from "../ui/Button";
import { CopyButton } from "../ui/CopyButton";
import { Literal } from "../ui/Literal";
import { Entry, Group } from "../ui/layout";
import { Badge, ProblemNotice } from "../ui/Status";
import styles from "./Settings.module.css";

const loadHotkey = () => api.hotkey();

/** The keys that are down, as the app spells them, once there is one that is not a modifier. */
function spell({ key, code, ctrlKey, altKey, shiftKey, metaKey }: KeyboardEvent): string | undefined {
  if (["Control", "Alt", "AltGraph", "Shift", "Meta", "Super", "OS"].includes(key)) return undefined;
  // A letter goes by its name, which the layout decides; Shift would turn a digit into a sign.
  const last = /^[a-z]$/i.test(key) ? key.toUpperCase() : code.replace(/^(Key|Digit)/, "");
  return [ctrlKey && "Ctrl", altKey && "Alt", shiftKey && "Shift", metaKey && "Super", last].filter(Boolean).join("+");
}

/** The key that shows the floating assistant from any program, or the command to bind in its place. */
export function Hotkey() {
  const { t } = useTranslation();
  const [changes, setChanges] = useState(0);
  const [listening, setListening] = useState(false);
  const { value: hotkey, problem } = useLoad(loadHotkey, changes);
  const saving = useAction();

  async function save(keys: string) {
    setListening(false);
    await saving.run(() => api.setHotkey(keys));
    setChanges((count) => count + 1);
  }

  function record(event: KeyboardEvent) {
    if (!listening || event.key === "Tab") return;
    event.preventDefault();
    const keys = spell(event);
    if (event.key === "Escape") setListening(false);
    else if (keys) void save(keys);
  }

  if (!hotkey) return <ProblemNotice problem={problem} />;
  const controls = (
    <>
      {hotkey.keys ? (
        <kbd className={styles.key}>{hotkey.keys.replaceAll("+", " ")}</kbd>
      ) : (
        <Badge>{t("hotkey.off")}</Badge>
      )}
      <Button
        look={listening ? "primary" : "outline"}
        aria-live="polite"
        onClick={(event) => {
          event.currentTarget.focus(); // WebKit does not always focus a button that is clicked
          setListening(true);
        }}
        onKeyDown={record}
        onBlur={() => setListening(false)}
      >
        {t(listening ? "hotkey.press" : "hotkey.change")}
      </Button>
      {hotkey.keys && <Button onClick={() => save("")}>{t("hotkey.turnOff")}</Button>}
    </>
  );
  return (
    <Group title={t("assistant.title")}>
      {hotkey.global ? (
        <Entry title={t("hotkey.title")} detail={t(listening ? "hotkey.rule" : "hotkey.text")} controls={controls}>
          <ProblemNotice problem={saving.problem ?? hotkey.problem} tone="warn" />
        </Entry>
      ) : (
        <Entry title={t("hotkey.title")} detail={t("hotkey.bind")}>
          <div className={styles.command}>
            <Literal className="grow" text={hotkey.command} />
            <CopyButton text={hotkey.command} label={t("hotkey.copy")} />
          </div>
        </Entry>
      )}
    </Group>
  );
}
