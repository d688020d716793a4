import { FileLock, Terminal } from "lucide-react";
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
import { AccessDetails, CommandDetails } from "./details";
import styles from "./QuestionCard.module.css";
import { useDecision } from "./useDecision";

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
  const scopes: Partial<Record<Choice, string>> = { family: families?.join(", "), folder: access?.folder };

  function answer(choice: Choice) {
    const why = choice === "deny" ? reason.trim() : "";
    if (decide(() => ordered.answer(conversation, question.id, choice, why))) onAnswered();
  }

  return (
    <section aria-labelledby={titleId} className={styles.card} data-tone="accent">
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
      <ProblemNotice problem={problem} />
      <div className={styles.choices}>
        {question.choices
          .filter((choice) => choice !== "deny")
          .map((choice) => (
            <ChoiceButton
              key={choice}
              choice={choice}
              enabled={enabled}
              hint={choice === "family" ? t("question.familyHint") : undefined}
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
