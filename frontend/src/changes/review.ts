import { createContext, useCallback } from "react";
import { api } from "../api/bridge";
import type { Changes, Item, Scope, Status } from "../api/generated";
import { useLoad } from "../api/useLoad";
import type { Place } from "../markdown/place";

/** Something that takes a dialog. An undo with a `path` reverts that file alone, and `again` undoes an undo. */
export type Request =
  | { kind: "undo"; scope: Scope; path?: string; again?: boolean }
  | { kind: "rewind"; item: Item }
  | { kind: "place"; place: Place };

interface Reviewing {
  /** All that the conversation has changed, once that is known. */
  all?: Changes;
  /** Files cannot be taken back while Kosmo works. */
  busy: boolean;
  /** Opens the panel on one change set. */
  show(set: number): void;
  ask(request: Request): void;
}

export const Review = createContext<Reviewing>({ busy: false, show() {}, ask() {} });

const none: Changes = { sets: [], files: [] };

/** All that a conversation has changed, kept current. */
export function useAllChanges(id: string, status: Status | undefined) {
  const recordings = status?.recordings ?? 0;
  return useLoad(useCallback(async () => (recordings > 0 ? api.changes(id, {}) : none), [id, recordings]));
}

export function totals(files: { added: number; removed: number }[]) {
  return {
    added: files.reduce((sum, file) => sum + file.added, 0),
    removed: files.reduce((sum, file) => sum + file.removed, 0),
  };
}
