import { useState } from "react";
import { problemOf } from "../api/bridge";
import type { Problem } from "../api/generated";
import type { Draft } from "./draft";
import type { Incoming } from "./incoming";

/** As many as the backend takes in one message. */
const mostAttachments = 20;
const tooMany = { code: "agent.manyAttachments", args: { limit: String(mostAttachments) } };

/** Adds files to a draft, in order. One that is refused does not hold back the others. */
export function useIntake(draft: Draft) {
  const [batches, setBatches] = useState(0);
  const [problems, setProblems] = useState<Problem[]>([]);
  const refuse = (problem: Problem) => setProblems((earlier) => [...earlier, problem]);
  const fail = (error: unknown) => refuse(problemOf(error));
  const dismiss = () => setProblems([]);

  async function addAll(files: Incoming[]) {
    for (const file of files) {
      if (draft.attachments.get().length >= mostAttachments) return refuse(tooMany);
      if (file.problem) refuse(file.problem);
      else await draft.attach(file.add(draft.id)).catch(fail);
    }
  }

  function take(files: Incoming[] | Promise<Incoming[]>) {
    dismiss();
    setBatches((count) => count + 1);
    void Promise.resolve(files)
      .then(addAll, fail)
      .then(() => setBatches((count) => count - 1));
  }

  return { busy: batches > 0, problems, take, dismiss };
}
