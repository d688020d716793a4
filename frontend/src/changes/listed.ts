import type { GitFile, GitOmission, GitStatus, UndoChanged, UndoKind } from "../api/generated";

/** A changed file, whether the conversation or git tells of it. */
export interface Listed {
  path: string;
  kind: UndoKind | GitStatus;
  added: number;
  removed: number;
  from?: string;
  byCommand?: boolean;
  /** Why it has no diff. */
  lacks?: Exclude<GitOmission, "excess"> | "binary" | "secret" | "evicted";
  /** Its lines were not counted, though it has a diff. */
  uncounted?: boolean;
}

export function fromConversation(file: UndoChanged): Listed {
  return { ...file, lacks: file.evicted ? "evicted" : file.binary ? "binary" : undefined };
}

export function fromGit({ status, secret, binary, omitted, ...file }: GitFile): Listed {
  const uncounted = omitted === "excess";
  const omission = uncounted ? undefined : omitted;
  return { ...file, kind: status, uncounted, lacks: secret ? "secret" : binary ? "binary" : omission };
}
