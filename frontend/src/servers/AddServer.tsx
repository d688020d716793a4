import { type SubmitEvent, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/bridge";
import { useAction } from "../api/useAction";
import { Button } from "../ui/Button";
import { TextArea } from "../ui/fields";
import { Entry } from "../ui/layout";
import { ProblemNotice, Spinner } from "../ui/Status";
import styles from "./Servers.module.css";

const example = `{
  "mcpServers": {
    "notes": { "command": "npx", "args": ["-y", "notes-server"] }
  }
}`;

export function AddServer() {
  const { t } = useTranslation();
  const [adding, setAdding] = useState(false);
  return (
    <Entry
      title={t("mcp.add.title")}
      detail={t("mcp.add.text")}
      controls={!adding && <Button onClick={() => setAdding(true)}>{t("mcp.add.open")}</Button>}
    >
      {adding && <PasteForm onClose={() => setAdding(false)} />}
    </Entry>
  );
}

/** It stays open, with its text, until the servers are accepted. */
function PasteForm({ onClose }: { onClose(): void }) {
  const { t } = useTranslation();
  const [text, setText] = useState("");
  const saving = useAction();

  function submit(event: SubmitEvent) {
    event.preventDefault();
    void saving.run(() => api.addServers(text).then(onClose));
  }

  return (
    <form className={styles.stack} onSubmit={submit}>
      <TextArea
        autoFocus
        className={styles.paste}
        aria-label={t("mcp.add.label")}
        placeholder={example}
        spellCheck={false}
        autoCorrect="off"
        readOnly={saving.busy}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      <ProblemNotice problem={saving.problem} />
      <div className={styles.buttons}>
        <Button type="submit" look="primary" disabled={saving.busy || text.trim() === ""}>
          {t("mcp.add.submit")}
        </Button>
        <Button onClick={onClose}>{t("common.cancel")}</Button>
        {saving.busy ? <Spinner /> : <span className="dim small">{t("mcp.add.keys")}</span>}
      </div>
    </form>
  );
}
