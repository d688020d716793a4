import type { Draft, Plan } from "../api/generated";
import { createStore } from "../api/store";

/** A step as it is typed, with a path or a label on each line. */
export interface StepEdit {
  key: number;
  title: string;
  detail: string;
  files: string;
  evidence: string;
  background: string;
}

export interface Edit {
  /** The revision that it started from. */
  base: number;
  title: string;
  summary: string;
  steps: StepEdit[];
}

/** The unsaved edits, by conversation. They outlive the panel, so that closing it or leaving loses nothing. */
export const edits = createStore<Record<string, Edit | undefined>>({});

export const setEdit = (conversation: string, edit?: Edit) => edits.set({ ...edits.get(), [conversation]: edit });

export function editOf({ revision, title, summary = "", steps }: Plan): Edit {
  return {
    base: revision,
    title,
    summary,
    steps: steps.map(({ title, detail = "", files, evidence, background = [] }, key) => ({
      key,
      title,
      detail,
      files: files.join("\n"),
      evidence: evidence.join("\n"),
      background: background.join("\n"),
    })),
  };
}

export const linesOf = (text: string) => text.split("\n").flatMap((line) => line.trim() || []);

export function draftOf({ title, summary, steps }: Edit): Draft {
  return {
    title,
    summary,
    steps: steps.map(({ title, detail, files, evidence, background }) => ({
      title,
      detail,
      files: linesOf(files),
      evidence: linesOf(evidence),
      background: linesOf(background),
    })),
  };
}

export function withNewStep(steps: StepEdit[]): StepEdit[] {
  const key = Math.max(-1, ...steps.map((step) => step.key)) + 1;
  return [...steps, { key, title: "", detail: "", files: "", evidence: "", background: "" }];
}

export function moved(steps: StepEdit[], step: StepEdit, by: number): StepEdit[] {
  return steps.filter((other) => other !== step).toSpliced(steps.indexOf(step) + by, 0, step);
}
