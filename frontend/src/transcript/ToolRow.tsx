import {
  Activity,
  FilePlus,
  FileText,
  FolderSearch,
  Globe,
  ListChecks,
  Pencil,
  Plug,
  Search,
  Terminal,
  Wrench,
} from "lucide-react";
import { useCallback } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/bridge";
import type { Item, ToolUse } from "../api/generated";
import { useLoad } from "../api/useLoad";
import { Counts } from "../changes/Counts";
import { duration } from "../i18n/format";
import { served } from "../question/served";
import { Literal } from "../ui/Literal";
import { Spinner } from "../ui/Status";
import { DiffView } from "./DiffView";
import { ExitStatus } from "./EndingRow";
import { Fold } from "./Fold";
import { Output } from "./Output";

const icons = {
  read: FileText,
  glob: FolderSearch,
  grep: Search,
  edit: Pencil,
  write: FilePlus,
  shell: Terminal,
  job: Activity,
  fetch: Globe,
  propose_plan: ListChecks,
  step: ListChecks,
};

const isKnown = (name: string): name is keyof typeof icons => Object.hasOwn(icons, name);

/** The plan's own card and panel tell of these calls, unless they fail. */
export const isPlanWork = ({ name, outcome }: ToolUse) =>
  (name === "propose_plan" || name === "step") && (!outcome || outcome === "succeeded");

export function ToolRow({ conversation, item, tool }: { conversation: string; item: Item; tool: ToolUse }) {
  const { t } = useTranslation();
  const { name, outcome, change, live } = tool;
  const mcp = served(name);
  const Icon = isKnown(name) ? icons[name] : mcp ? Plug : Wrench;
  const created = change?.before === "";

  function verb() {
    if (mcp) return t(`tools.served.${!outcome ? "doing" : outcome === "succeeded" ? "done" : "name"}`);
    if (!isKnown(name)) return name;
    if (name === "propose_plan" || name === "step") return t(`tools.${name}`);
    if (created) return t("tools.created");
    if (!outcome) return t(`tools.${name}.doing`);
    return t(outcome === "succeeded" || tool.run ? `tools.${name}.done` : `tools.${name}.name`);
  }

  const summary = (
    <>
      <span>{verb()}</span> {mcp && <Literal className="clip" text={`${mcp.server} › ${mcp.tool}`} />}{" "}
      {(!mcp || tool.subject) && <Literal className={mcp ? "clip dim" : "clip"} text={tool.subject} />}{" "}
      <Result tool={tool} millis={item.millis} />
    </>
  );
  return (
    <Fold
      index={item.index}
      icon={outcome ? <Icon /> : <Spinner />}
      summary={summary}
      card={change !== undefined}
      startsOpen={change ? !created : Boolean(live)}
    >
      {change && <DiffView diff={change.diff} path={change.path} />}
      {!change && !outcome && <Output text={live ?? ""} live />}
      {!change && outcome && <StoredOutput conversation={conversation} index={item.index} tool={tool} />}
    </Fold>
  );
}

function Result({ tool, millis }: { tool: ToolUse; millis?: number }) {
  const { t } = useTranslation();
  const { outcome, change, search, run } = tool;
  if (change) return <Counts of={change.diff} />;
  if (search) return <span>{t(search.pattern ? "tools.matches" : "tools.files", { count: search.matches })}</span>;
  if (run?.exit !== undefined && (outcome === "succeeded" || outcome === "errored")) {
    return (
      <>
        <ExitStatus exit={run.exit} /> {millis !== undefined && millis >= 100 && <span>{duration(millis)}</span>}
      </>
    );
  }
  if (outcome && outcome !== "succeeded") {
    return (
      <span className="toned" data-tone={outcome === "errored" ? "bad" : "warn"}>
        {t(`tools.outcomes.${outcome}`)}
      </span>
    );
  }
  return run?.job ? <span>{t("tools.background", { job: run.job })}</span> : null;
}

function StoredOutput({ conversation, index, tool }: { conversation: string; index: number; tool: ToolUse }) {
  const { value, problem } = useLoad(useCallback(() => api.output(conversation, index), [conversation, index]));
  return <Output text={value} problem={problem} command={tool.name === "shell" ? tool.subject : undefined} />;
}
