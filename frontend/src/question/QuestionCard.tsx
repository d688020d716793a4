import { FileLock, Terminal } from "lucide-react";
import { useEffect, useId, useState } from "react";
import { useTranslation } from "react-i18next";
import { ordered } from "../api/bridge";
import type { Choice, Question } from "../api/generated";
import { useAction } from "../api/useAction";
import { useProjectName } from "../chat/project";
import { Button } from "../ui/Button";
import { Input } from "../ui/fields";
import { chords, isEscape, isSubmit, useKey } from "../ui/keys";
import { Literal } from "../ui/Literal";
import { ProblemNotice } from "../ui/Status";
import { AccessDetails, CommandDetails } from "./details";
import styles from "./QuestionCard.module.css";

/** How long a new card ignores answers: what comes sooner was meant for whatever was there before. */
export const guardMillis = 500;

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
  const [ready, setReady] = useState(false);
  const [answered, setAnswered] = useState(false);
  const [reason, setReason] = useState("");
  const answering = useAction();
  const enabled = ready && (!answered || answering.problem !== undefined);
  const { access, folder } = question;
  const where = useProjectName(folder);

  useEffect(() => {
    const timer = setTimeout(() => setReady(true), guardMillis);
    return () => clearTimeout(timer);
  }, []);

  function answer(choice: Choice) {
    if (!enabled) return;
    setAnswered(true);
    void answering.run(() => ordered.answer(conversation, question.id, choice, choice === "deny" ? reason.trim() : ""));
    onAnswered();
  }

  return (
    <section aria-labelledby={titleId} className={styles.card}>
      <header>
        {access ? <FileLock /> : <Terminal />}
        <h2 id={titleId}>{t(access ? `question.${access.write ? "write" : "read"}` : "question.run")}</h2>
        {where && (
          <span className="dim small clip" title={folder}>
            {t("question.folder", { folder: where })}
          </span>
        )}
      </header>
      <div className={styles.details}>
        {access ? <AccessDetails access={access} /> : <CommandDetails question={question} />}
      </div>
      <ProblemNotice problem={answering.problem} />
      <div className={styles.choices}>
        {question.choices
          .filter((choice) => choice !== "deny")
          .map((choice) => (
            <ChoiceButton key={choice} choice={choice} question={question} enabled={enabled} onChoose={answer} />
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
          <ChoiceButton choice="deny" question={question} enabled={enabled} onChoose={answer} />
        </div>
      </div>
    </section>
  );
}

interface ChoiceProps {
  choice: Choice;
  question: Question;
  enabled: boolean;
  onChoose(choice: Choice): void;
}

function ChoiceButton({ choice, question, enabled, onChoose }: ChoiceProps) {
  const { t } = useTranslation();
  const families = question.family?.filter((rule) => rule.family) ?? [];
  useKey(chords[choice], () => onChoose(choice));
  return (
    <Button
      look={choice === "once" ? "primary" : "outline"}
      chord={chords[choice]}
      disabled={!enabled}
      title={choice === "family" ? t("question.familyHint") : undefined}
      onClick={() => onChoose(choice)}
    >
      {t(`question.choices.${choice}`)}{" "}
      {choice === "family" && <Literal text={families.map((rule) => rule.text).join(", ")} />}
    </Button>
  );
}
