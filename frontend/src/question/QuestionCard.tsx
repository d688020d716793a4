import { FileLock, Globe, Plug, Terminal } from "lucide-react";
import { useId, useState } from "react";
import { useTranslation } from "react-i18next";
import { ordered } from "../api/bridge";
import type { Choice, Question } from "../api/generated";
import { useProjectName } from "../chat/project";
import { Input } from "../ui/fields";
import { isEscape, isSubmit } from "../ui/keys";
import { Literal } from "../ui/Literal";
import { ProblemNotice } from "../ui/Status";
import { ChoiceButton } from "./ChoiceButton";
import { HostDetails, ServerDetails } from "./contacts";
import { AccessDetails, CommandDetails } from "./details";
import styles from "./QuestionCard.module.css";
import { useDecision } from "./useDecision";

const icons = { run: Terminal, read: FileLock, write: FileLock, fetch: Globe, call: Plug };

function subjectOf({ access }: Question): keyof typeof icons {
  if (!access) return "run";
  if (access.reason === "host") return "fetch";
  if (access.reason === "mcp") return "call";
  return access.write ? "write" : "read";
}

interface Props {
  conversation: string;
  question: Question;
  onAnswered(): void;
}

/** A question that the turn waits on. It never takes the focus, and any change to it makes it a new card. */
export function QuestionCard(props: Props) {
  return <Card key={JSON.stringify(props.question)} {...props} />;
}

function Card({ conversation, question, onAnswered }: Props) {
  const { t } = useTranslation();
  const titleId = useId();
  const [reason, setReason] = useState("");
  const { enabled, problem, decide } = useDecision();
  const { access, folder } = question;
  const where = useProjectName(folder);

  const families = question.family?.filter((rule) => rule.family).map((rule) => rule.text);
  const subject = subjectOf(question);
  const Icon = icons[subject];
  const Details = subject === "fetch" ? HostDetails : subject === "call" ? ServerDetails : AccessDetails;
  const scopes: Partial<Record<Choice, string>> = access ? { folder: access.folder } : { family: families?.join(", ") };
  const labels: Partial<Record<typeof subject, Partial<Record<Choice, string>>>> = {
    fetch: { always: t("question.alwaysHost") },
    call: { always: t("question.alwaysTool"), family: t("question.alwaysServer") },
  };

  function answer(choice: Choice) {
    const why = choice === "deny" ? reason.trim() : "";
    if (decide(() => ordered.answer(conversation, question.id, choice, why))) onAnswered();
  }

  return (
    <section aria-labelledby={titleId} className={styles.card} data-tone="accent">
      <header>
        <Icon />
        <h2 id={titleId}>{t(`question.${subject}`)}</h2>
        {where && (
          <span className="dim small clip" title={folder}>
            {t("question.folder", { folder: where })}
          </span>
        )}
      </header>
      <div className={styles.details}>
        {access ? <Details access={access} /> : <CommandDetails question={question} />}
      </div>
      <ProblemNotice problem={problem} />
      <div className={styles.choices}>
        {question.choices
          .filter((choice) => choice !== "deny")
          .map((choice) => (
            <ChoiceButton
              key={choice}
              choice={choice}
              enabled={enabled}
              label={labels[subject]?.[choice]}
              hint={choice === "family" && !access ? t("question.familyHint") : undefined}
              onChoose={answer}
            >
              {scopes[choice] && <Literal text={scopes[choice]} />}
            </ChoiceButton>
          ))}
        <div className={styles.denial}>
          <Input
            aria-label={t("question.reason")}
            title={t("question.reason")}
            placeholder={t("question.reasonHint")}
            value={reason}
            onChange={(event) => setReason(event.target.value)}
            onKeyDown={({ nativeEvent: event }) => {
              if (isEscape(event)) onAnswered();
              else if (isSubmit(event) && !event.repeat) answer("deny");
              else return;
              event.preventDefault();
            }}
          />
          <ChoiceButton choice="deny" enabled={enabled} onChoose={answer} />
        </div>
      </div>
    </section>
  );
}
