import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Choice } from "../api/generated";
import { Button } from "../ui/Button";
import { type Chord, chordLabel, chords, useKey } from "../ui/keys";

/** Every card has the same four keys: the first is its safest way on, and the last refuses. */
const keys: Record<Choice, Chord> = {
  once: chords.once,
  always: chords.always,
  family: chords.family,
  deny: chords.deny,
  file: chords.always,
  folder: chords.family,
  revise: chords.once,
  continue: chords.always,
  whitespace: chords.family,
  skip: chords.deny,
};

interface Props {
  choice: Choice;
  enabled: boolean;
  /** Whether its key works, and is printed on it. */
  keyed?: boolean;
  /** Says more than the choice's usual words. */
  label?: string;
  hint?: string;
  onChoose(choice: Choice): void;
  /** What the choice applies to. */
  children?: ReactNode;
}

export function ChoiceButton({ choice, enabled, keyed = true, label, hint, onChoose, children }: Props) {
  const { t } = useTranslation();
  useKey(keys[choice], () => onChoose(choice), keyed);
  return (
    <Button
      look={choice === "once" || choice === "revise" ? "primary" : "outline"}
      chord={keyed ? keys[choice] : undefined}
      data-choice={choice}
      disabled={!enabled}
      title={hint && keyed ? `${hint} (${chordLabel(keys[choice])})` : hint}
      onClick={() => onChoose(choice)}
    >
      {label ?? t(`question.choices.${choice}`)} {children}
    </Button>
  );
}
