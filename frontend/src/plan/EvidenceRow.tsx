import { ChevronRight, CircleHelp, FilePen, FilePlus, FileText, RotateCcw, Search, Terminal } from "lucide-react";
import { type ReactNode, useCallback, useState } from "react";
import { useTranslation } from "react-i18next";
import { api, ordered } from "../api/bridge";
import type { Evidence, Finding, Status } from "../api/generated";
import { useLoad } from "../api/useLoad";
import { DiffView } from "../transcript/DiffView";
import { Output } from "../transcript/Output";
import { attempt } from "../ui/Alerts";
import { Button } from "../ui/Button";
import { Literal } from "../ui/Literal";
import { Badge } from "../ui/Status";
import { useNow } from "../ui/useNow";
import { type Citation, subjectOf, verdict } from "./citations";
import styles from "./evidence.module.css";
import { ago } from "./words";

const icons = { file: FileText, search: Search, command: Terminal, unknown: CircleHelp };

const tones = {
  fresh: "ok",
  changed: "warn",
  whitespace: "warn",
  stale: "warn",
  missing: "bad",
  written: "plain",
  absent: "plain",
} as const;

interface Props {
  evidence: Evidence;
  use?: Citation["role"];
  startsOpen?: boolean;
  /** Shown before the status. */
  aside?: ReactNode;
  children: ReactNode;
}

/** A piece of evidence and how it stands, in one line that opens. */
export function EvidenceRow({ evidence, use, startsOpen = false, aside, children }: Props) {
  const { t } = useTranslation();
  const [open, setOpen] = useState(startsOpen);
  const { kind, query, matches = 0, seenAt } = evidence;
  const standing = verdict(evidence);
  const fileIcon = standing === "absent" ? FilePlus : FilePen;
  const Icon = use === "file" ? fileIcon : icons[kind];
  const subject = subjectOf(evidence);
  return (
    <div>
      <button
        type="button"
        className={styles.line}
        aria-expanded={open}
        title={use ? `${subject}\n${t(`plan.roles.${use}`)}` : subject}
        onClick={() => setOpen(!open)}
      >
        <Icon />
        <Literal className="clip" text={subject} />{" "}
        <span className={styles.note}>
          {query && t(query.pattern ? "tools.matches" : "tools.files", { count: matches })}
          {kind === "command" && seenAt && <Age moment={seenAt} />}
          <ChevronRight className={styles.arrow} />
        </span>{" "}
        {aside} <Badge tone={tones[standing]}>{t(`plan.verdicts.${standing}`)}</Badge>
      </button>
      {open && children}
    </div>
  );
}

function Age({ moment }: { moment: string }) {
  return ago(moment, useNow(20_000));
}

/** Why evidence is not fresh, in a sentence. */
export function Cause({ evidence, revision }: { evidence: Evidence; revision?: number }) {
  const { t } = useTranslation();
  const { kind, status, unseen } = evidence;
  if (status === "fresh") return null;
  const cause = status === "stale" && kind === "command" ? "old" : status;
  return t(`plan.causes.${unseen ? "unseen" : cause}`, { name: subjectOf(evidence), revision });
}

/** How a finding differs from what the plan took for granted. Only a file's lines have numbers that mean something. */
export function Difference({ finding }: { finding: Finding }) {
  const { t } = useTranslation();
  const { diff, kind, path, found, hash, unseen } = finding;
  if (diff) return <DiffView diff={diff} path={kind === "file" ? path : undefined} />;
  return found !== hash && !unseen && <p className={styles.words}>{t("plan.noDiff")}</p>;
}

/** Runs a cited command again. A turn allows that only while it waits on a hold. */
export function Rerun({ status, evidence }: { status: Status; evidence: Evidence }) {
  const { t } = useTranslation();
  if (evidence.kind !== "command") return null;
  const busy = Boolean(status.turn || status.compacting) && status.question?.kind !== "evidence";
  return (
    <div className={styles.rerun}>
      <Button
        look="quiet"
        icon={RotateCcw}
        disabled={busy}
        title={busy ? t("plan.busy") : undefined}
        onClick={() => attempt(ordered.rerunEvidence(status.id, evidence.ref))}
      >
        {t("plan.rerun")}
      </Button>
    </div>
  );
}

/** What Kosmo saw of a piece of evidence, and how that differs now. */
export function Seen(props: { conversation: string; revision: number; evidence: Evidence }) {
  const { t } = useTranslation();
  const { conversation, revision, evidence } = props;
  const { ref } = evidence;
  const load = useCallback(() => api.evidence(conversation, revision, ref), [conversation, revision, ref]);
  const { value, problem } = useLoad(load, JSON.stringify(evidence));
  if (!value) return <Output problem={problem} />;
  const absent = value.hash === "" && value.kind === "file";
  return (
    <div className={styles.seen}>
      {value.status !== "fresh" && (
        <p className={styles.words}>
          <Cause evidence={value} revision={revision} />
        </p>
      )}
      <Difference finding={value} />
      {!value.unseen && (
        <p className={styles.words}>{t(value.seen ? "plan.seen" : absent ? "plan.seenAbsent" : "plan.seenNothing")}</p>
      )}
      {value.seen && <Output text={value.seen} command={value.command} />}
    </div>
  );
}
