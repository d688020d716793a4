import { useTranslation } from "react-i18next";
import type { McpServerStatus } from "../api/generated";
import { Button } from "../ui/Button";
import { Notice } from "../ui/Status";
import { Definition } from "./Particulars";
import styles from "./Servers.module.css";

/** Asks whether a project's own server may start. The buttons come after the whole of what it would run. */
export function Consent({ server, onAnswer }: { server: McpServerStatus; onAnswer(allowed: boolean): void }) {
  const { t } = useTranslation();
  return (
    <>
      <Notice tone="warn">{t(server.command ? "mcp.consent.command" : "mcp.consent.url")}</Notice>
      <Definition server={server} />
      <div className={styles.buttons}>
        <Button look="primary" onClick={() => onAnswer(true)}>
          {t("mcp.consent.allow")}
        </Button>
        <Button onClick={() => onAnswer(false)}>{t("mcp.consent.deny")}</Button>
        <span className="dim small">{t("mcp.consent.again")}</span>
      </div>
    </>
  );
}
