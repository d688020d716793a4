import { ChevronDown, ChevronRight } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { McpServerStatus, McpToolStatus } from "../api/generated";
import { tokens } from "../i18n/format";
import { Button } from "../ui/Button";
import { Literal } from "../ui/Literal";
import styles from "./Servers.module.css";

type Part = "tools" | "definition" | "log";

/** A server's tools, definition and log, of which one opens at a time. */
export function Particulars({ server }: { server: McpServerStatus }) {
  const { t } = useTranslation();
  const [open, setOpen] = useState<Part>();
  const { tools, log } = server;
  const offer = `${t("mcp.tools", { count: tools.length })} · ${t("mcp.cost", { tokens: tokens(server.tokens) })}`;

  const opener = (part: Part, label: string) => (
    <Button
      look="quiet"
      icon={open === part ? ChevronDown : ChevronRight}
      aria-expanded={open === part}
      onClick={() => setOpen(open === part ? undefined : part)}
    >
      {label}
    </Button>
  );
  return (
    <>
      <div className={styles.openers}>
        {tools.length > 0 && opener("tools", offer)}
        {opener("definition", t("mcp.definition"))}
        {log && opener("log", t("mcp.log"))}
      </div>
      {open === "tools" && tools.length > 0 && <Tools tools={tools} />}
      {open === "definition" && <Definition server={server} />}
      {open === "log" && log && <pre className={`${styles.well} ${styles.log}`}>{log}</pre>}
    </>
  );
}

/** All that a server runs or contacts, with nothing cut or unseen. */
export function Definition({ server }: { server: McpServerStatus }) {
  return (
    <div className={styles.well}>
      {[server.command, server.url, ...server.details].map((line) => line && <Literal key={line} text={line} />)}
    </div>
  );
}

function Tools({ tools }: { tools: McpToolStatus[] }) {
  const { t } = useTranslation();
  return (
    <ul className={styles.tools}>
      {tools.map((tool) => (
        <li key={tool.name}>
          <Literal text={tool.name} />
          <span className="dim small">{t("mcp.tokens", { tokens: tokens(tool.tokens) })}</span>
          <p className="dim small">{tool.description}</p>
        </li>
      ))}
    </ul>
  );
}
