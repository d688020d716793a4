import { t } from "i18next";
import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { ordered } from "../api/bridge";
import type { Glance, Sidebar as Listing, Question, ToolUse } from "../api/generated";
import { elapsed } from "../i18n/format";
import { AttentionMark, attentionOf } from "../sidebar/Attention";
import { nameOf, projectAt, titleOf } from "../sidebar/listing";
import { attempt } from "../ui/Alerts";
import { Button } from "../ui/Button";
import { Literal } from "../ui/Literal";
import { Entry, Group } from "../ui/layout";
import { useNow } from "../ui/useNow";
import { showConversation } from "../window/navigation";
import styles from "./Dashboard.module.css";

interface Props {
  glances: Glance[];
  listing: Listing;
}

/** Words, and the command or path that they are about. */
type Phrase = [words: string, subject?: string];

function asked({ kind, command, access, subject, step, evidence = [] }: Question): Phrase {
  if (kind === "evidence") {
    const refs = evidence.map((found) => found.path ?? found.command ?? found.query?.pattern ?? found.ref);
    return [t("dashboard.held", { step }), refs.join(", ")];
  }
  if (access) return [t(access.write ? "dashboard.wantsWrite" : "dashboard.wantsRead"), access.path];
  return [t("dashboard.wantsRun"), command ?? subject];
}

function awaited(glance: Glance): Phrase {
  if (glance.question) return asked(glance.question);
  const state = t(`attention.${attentionOf(glance) ?? "asking"}`);
  return [glance.plan ? `${state}: ${glance.plan}` : state];
}

const verbs = ["read", "glob", "grep", "edit", "write", "shell"] as const;

function doing(call?: ToolUse): Phrase {
  const verb = verbs.find((name) => name === call?.name);
  if (!call || !verb) return [t("progress.working")];
  if (!call.outcome) return [t(`tools.${verb}.doing`), call.subject];
  return call.outcome === "succeeded" ? [t(`tools.${verb}.done`), call.subject] : [t("progress.working")];
}

interface RowProps {
  glance: Glance;
  listing: Listing;
  phrase: Phrase;
  aside?: string;
  children: ReactNode;
}

function Row({ glance, listing, phrase: [words, subject], aside, children }: RowProps) {
  const project = nameOf(projectAt(listing, glance.project));
  return (
    <Entry
      icon={<AttentionMark attention={attentionOf(glance) ?? "asking"} />}
      title={
        <button type="button" className={styles.title} onClick={() => showConversation(glance.id)}>
          {titleOf(glance)}
        </button>
      }
      detail={
        <div className={styles.detail}>
          <span className="clip" title={subject ?? words}>
            {project} · {words} {subject && <Literal className="clip" text={subject} />}
          </span>
          {aside && <span>· {aside}</span>}
        </div>
      }
      controls={children}
    />
  );
}

export function Waiting({ glances, listing }: Props) {
  const { t } = useTranslation();
  return (
    <Group title={t("dashboard.waiting")}>
      {glances.map((glance) => (
        <Row key={glance.id} glance={glance} listing={listing} phrase={awaited(glance)}>
          <Button aria-description={titleOf(glance)} onClick={() => showConversation(glance.id)}>
            {t("dashboard.review")}
          </Button>
        </Row>
      ))}
      {glances.length === 0 && (
        <Entry
          icon={<CircleCheck className="toned" data-tone="ok" />}
          title={t("dashboard.clear")}
          detail={t("dashboard.clearText")}
        />
      )}
    </Group>
  );
}

export function Working(props: Props) {
  return props.glances.length > 0 && <Ticking {...props} />;
}

function Ticking({ glances, listing }: Props) {
  const { t } = useTranslation();
  const now = useNow(1000);
  return (
    <Group title={t("dashboard.working")}>
      {glances.map((glance) => (
        <Row
          key={glance.id}
          glance={glance}
          listing={listing}
          phrase={doing(glance.doing)}
          aside={glance.started && elapsed(glance.started, now)}
        >
          <Button aria-description={titleOf(glance)} onClick={() => attempt(ordered.stop(glance.id))}>
            {t("composer.stop")}
          </Button>
        </Row>
      ))}
    </Group>
  );
}
