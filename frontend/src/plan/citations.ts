import type { Evidence, Plan, PlanStep, StepStatus } from "../api/generated";

/** A piece of evidence, and what it is to the step that cites it. */
export interface Citation {
  evidence: Evidence;
  role: "file" | "evidence" | "background";
}

/** A file is the same evidence by its path as by the label of any read of it. */
const identity = (evidence: Evidence) => (evidence.kind === "file" ? `file ${evidence.path}` : evidence.ref);

/** Keeps one for each file: the first that is not fresh, or else the first. */
export function distinct<E extends Evidence>(all: E[]): E[] {
  const kept = new Map<string, E>();
  for (const evidence of all) {
    const earlier = kept.get(identity(evidence));
    if (!earlier || (earlier.status === "fresh" && evidence.status !== "fresh")) kept.set(identity(evidence), evidence);
  }
  return [...kept.values()];
}

const lookUp = (plan: Plan, refs: string[] = []) =>
  refs.flatMap((ref) => plan.evidence.find((evidence) => evidence.ref === ref) ?? []);

const important = (step: PlanStep) => [...step.files, ...step.evidence];

/** What a step rests on, each thing once: its files, its evidence, then its background. */
export function citations(plan: Plan, step: PlanStep): Citation[] {
  const holding = distinct(lookUp(plan, important(step)));
  const shown = new Set(holding.map(identity));
  const background = distinct(lookUp(plan, step.background)).filter((evidence) => !shown.has(identity(evidence)));
  return [
    ...holding.map((evidence): Citation => {
      return { evidence, role: step.files.includes(evidence.path ?? "") ? "file" : "evidence" };
    }),
    ...background.map((evidence): Citation => ({ evidence, role: "background" })),
  ];
}

export const isOpen = (plan?: Plan) => plan?.phase === "proposed" || plan?.phase === "approved";

export const isFinished = (status?: StepStatus) => status === "done" || status === "skipped";

export const finishedSteps = (plan: Plan) => plan.progress.filter(isFinished).length;

/** The evidence that would hold a step that is still to do. */
export function notFresh(plan: Plan): Evidence[] {
  const steps = plan.steps.filter((_, place) => !isFinished(plan.progress[place]));
  return distinct(lookUp(plan, steps.flatMap(important))).filter(({ status }) => status !== "fresh");
}

/** What evidence is called: the path, the pattern or the command that a label stands for. */
export function subjectOf({ ref, path, query, command }: Evidence): string {
  return query ? (query.pattern ? `"${query.pattern}"` : (query.glob ?? ref)) : (path ?? command ?? ref);
}

/** A status, or what says more than it. */
export function verdict({ kind, status, whitespace, written, hash }: Evidence) {
  if (status !== "fresh") return whitespace ? "whitespace" : status;
  if (kind !== "file") return "fresh";
  if (written) return "written";
  return hash === "" ? "absent" : "fresh";
}
