import { useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/bridge";
import type { McpSource } from "../api/generated";
import { useStore } from "../api/store";
import { mirror } from "../api/watch";
import { tokens } from "../i18n/format";
import { ProjectPicker } from "../surface/ProjectPicker";
import { Entry, Group } from "../ui/layout";
import { ProblemNotice, Spinner } from "../ui/Status";
import { currentProject } from "../window/navigation";
import { AddServer } from "./AddServer";
import { ServerEntry } from "./ServerEntry";
import styles from "./Servers.module.css";

/** The user's MCP servers, and those of one project. */
export function Servers() {
  const { t } = useTranslation();
  const [project, setProject] = useState(() => currentProject() ?? "");
  // A copy for each project, so that one project's server is never shown, or allowed, as another's.
  const live = useMemo(() => mirror((since) => api.servers(project, since)), [project]);
  const { value, problem } = useStore(live);
  const servers = value?.servers ?? [];
  const total = servers.reduce((sum, server) => sum + server.tokens, 0);

  const entries = (source: McpSource) =>
    servers
      .filter((server) => server.source === source)
      .map((server) => <ServerEntry key={server.name} project={project} server={server} />);
  const own = entries("project");
  const nothing = value ? t(project ? "mcp.noneInProject" : "mcp.noProject") : <Spinner />;
  const picker = (
    <div className={styles.picker}>
      <ProjectPicker path={project} onChange={async (path) => setProject(path)} />
    </div>
  );

  return (
    <>
      <p className="dim">
        {t("mcp.text")} {total > 0 && t("mcp.total", { tokens: tokens(total) })}
      </p>
      <ProblemNotice problem={problem} />
      {value?.problems.map((problem) => (
        <ProblemNotice key={JSON.stringify(problem)} problem={problem} />
      ))}
      <Group title={t("mcp.yours")}>
        {entries("config")}
        <AddServer />
      </Group>
      <Group title={t("mcp.projects")} aside={picker}>
        {own.length > 0 ? own : <Entry detail={nothing} />}
      </Group>
    </>
  );
}
