import { TriangleAlert } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Access, Question } from "../api/generated";
import { Literal } from "../ui/Literal";
import styles from "./QuestionCard.module.css";

export function CommandDetails({ question }: { question: Question }) {
  const { t } = useTranslation();
  const { command = "", parts = [], exact = [], family = [], choices } = question;
  const isWhole = (list: { text: string }[]) => list.length === 1 && list[0]?.text === command;
  const cautions = new Set(parts.flatMap((part) => (part.caution ? [part.caution] : [])));
  const withoutFamily = choices.includes("family") ? family.filter((rule) => !rule.family) : [];
  const lines = command.split("\n").length;
  return (
    <>
      {lines > 3 && <p className="dim small">{t("question.lines", { count: lines })}</p>}
      <Literal className={styles.subject} text={command} />
      {parts.length > 0 && !isWhole(parts) && <Pieces label={t("question.parts")} pieces={parts} />}
      {[...cautions].map((caution) => (
        <Warning key={caution} text={`${t(`question.cautions.${caution}`)} ${t("question.neverRemembered")}`} />
      ))}
      {choices.includes("always") &&
        (isWhole(exact) ? (
          <p className="dim small">{t("question.savesCommand")}</p>
        ) : (
          <Pieces label={t("question.saves")} pieces={exact} />
        ))}
      {withoutFamily.length > 0 && <Pieces label={t("question.familySaves")} pieces={withoutFamily} />}
    </>
  );
}

export function AccessDetails({ access }: { access: Access }) {
  const { t } = useTranslation();
  return (
    <>
      <Literal className={styles.subject} text={access.path} />
      <Warning text={t(`question.access.${access.reason}`)} />
      {access.reason === "plan" && <p className="dim small">{t("question.forThePlan")}</p>}
    </>
  );
}

function Pieces({ label, pieces }: { label: string; pieces: { text: string; caution?: string }[] }) {
  const distinct = new Map(pieces.map((piece) => [piece.text, piece]));
  return (
    <p className={styles.pieces}>
      {label}
      {[...distinct.values()].map(({ text, caution }) => (
        <Literal key={text} className={caution ? styles.cautioned : styles.piece} text={text} />
      ))}
    </p>
  );
}

export function Warning({ text }: { text: string }) {
  return (
    <p className={styles.warning}>
      <TriangleAlert /> {text}
    </p>
  );
}
