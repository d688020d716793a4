import { TriangleAlert } from "lucide-react";
import { useId } from "react";
import { useTranslation } from "react-i18next";
import { ordered } from "../api/bridge";
import type { Choice, Question, Status } from "../api/generated";
import { Counts } from "../changes/Counts";
import { ChoiceButton } from "../question/ChoiceButton";
import card from "../question/QuestionCard.module.css";
import { useDecision } from "../question/useDecision";
import { Literal } from "../ui/Literal";
import { ProblemNotice } from "../ui/Status";
import { Cause, Difference, EvidenceRow, Rerun } from "./EvidenceRow";
import styles from "./HoldCard.module.css";
import { listed } from "./words";

const order = ["revise", "continue", "whitespace", "skip"] as const;

/** With more findings than this, each waits to be opened, so that the list of them is what shows. */
const mostOpen = 3;

interface Props {
  status: Status;
  hold: Question;
  onAnswered(): void;
}

/** The question that a turn waits on when evidence has changed. */
export function HoldCard(props: Props) {
  return <Card key={JSON.stringify(props.hold)} {...props} asked />;
}

/** The same in the panel, where it outlives the turn. */
export function PanelHold(props: Props) {
  return <Card key={JSON.stringify(props.hold)} {...props} />;
}

function Card({ asked = false, ...props }: Props & { asked?: boolean }) {
  const { t } = useTranslation();
  const titleId = useId();
  const { status, hold } = props;
  const { held = [], evidence = [], sharing = [], step, subject } = hold;
  // A path and a label for one file are one row, unless they were seen at different versions.
  const findings = [...new Map(evidence.map((one) => [`${one.path ?? one.ref} ${one.hash}`, one])).values()];
  const only = findings.length === 1 ? findings[0] : undefined;
  const reason = findings.every((finding) => finding.status === "changed") ? "changed" : "notFresh";
  const revision = status.plan?.revision;
  return (
    <section aria-labelledby={titleId} className={`${card.card} ${styles.card}`} data-tone="warn" data-asked={asked}>
      <header>
        <TriangleAlert />
        <h2 id={titleId}>{t(`hold.${reason}`, { count: held.length, steps: listed(held) })}</h2>
      </header>
      <div className={styles.details}>
        <p className={styles.words}>
          {only ? (
            <Cause evidence={only} revision={revision} />
          ) : (
            t("hold.several", { count: findings.length, revision })
          )}{" "}
          {subject && (
            <>
              {t("hold.stopped")} <Literal text={subject} />
            </>
          )}
        </p>
        {findings.map((finding) => (
          <div key={finding.ref}>
            <EvidenceRow
              evidence={finding}
              startsOpen={findings.length <= mostOpen}
              aside={finding.diff && <Counts of={finding.diff} />}
            >
              {!only && !finding.diff && (
                <p className={styles.words}>
                  <Cause evidence={finding} revision={revision} />
                </p>
              )}
              <Difference finding={finding} />
            </EvidenceRow>
            <Rerun status={status} evidence={finding} />
          </div>
        ))}
      </div>
      {sharing.length > 0 && (
        <p className="dim small">{t("hold.sharing", { count: sharing.length, steps: listed(sharing), step })}</p>
      )}
      <HoldChoices {...props} keyed={asked} />
    </section>
  );
}

/** The ways out of a hold. Its key must change with the hold. */
export function HoldChoices({ status, hold, onAnswered, keyed }: Props & { keyed: boolean }) {
  const { t } = useTranslation();
  const { enabled, problem, decide } = useDecision();
  const choose = (choice: Choice) => decide(() => ordered.resolveHold(status.id, hold.id, choice)) && onAnswered();
  return (
    <>
      <ProblemNotice problem={problem} />
      <div className={`${card.choices} ${styles.choices}`}>
        {order
          .filter((choice) => hold.choices.includes(choice))
          .map((choice) => (
            <ChoiceButton
              key={choice}
              choice={choice}
              enabled={enabled}
              keyed={keyed}
              hint={t(`hold.hints.${choice}`, { step: hold.step })}
              onChoose={choose}
            />
          ))}
      </div>
    </>
  );
}
