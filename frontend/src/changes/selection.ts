import type { UndoClash, UndoPreview, UndoSelection } from "../api/generated";

/** What the user has ticked in a preview. */
export interface Ticks {
  edits: boolean;
  commands: boolean;
  /** By path, the hash of the version that the user agreed to lose. */
  overwrite: ReadonlyMap<string, string>;
}

export const firstTicks: Ticks = { edits: true, commands: false, overwrite: new Map() };

export const noFiles: UndoSelection = { edits: false, commands: false };

/** Whether a conflict is in the way of the ticked groups. */
export function stops(clash: UndoClash, { edits, commands }: Ticks): boolean {
  return edits && commands ? clash.both : (edits && clash.edits) || (commands && clash.commands);
}

export function overwrites(clash: UndoClash, ticks: Ticks): boolean {
  return clash.why !== "blocked" && stops(clash, ticks) && ticks.overwrite.get(clash.path) === clash.hash;
}

export const stopped = (preview: UndoPreview, ticks: Ticks) =>
  new Set(preview.conflicts.filter((clash) => stops(clash, ticks)).map((clash) => clash.path));

/** The part of a preview that concerns one file. */
export function narrowed(preview: UndoPreview, path: string): UndoPreview {
  const same = (entry: { path: string }) => entry.path === path;
  return {
    edits: preview.edits.filter(same),
    commands: preview.commands.filter(same),
    folders: [],
    conflicts: preview.conflicts.filter(same),
    uncovered: preview.uncovered.filter(same),
  };
}

export const isEmpty = (preview: UndoPreview) => Object.values(preview).every((list) => list.length === 0);

/**
 * What to ask of the engine, and how many files and folders that is. A conflict that the user has not picked
 * is left out. `whole` says that the preview has not been narrowed.
 */
export function select(
  preview: UndoPreview,
  ticks: Ticks,
  whole: boolean,
): { selection: UndoSelection; count: number } {
  const { edits, commands } = ticks;
  const inTheWay = stopped(preview, ticks);
  const picked = preview.conflicts.filter((clash) => overwrites(clash, ticks));
  const free = [...(edits ? preview.edits : []), ...(commands ? preview.commands : [])].filter(
    ({ path }) => !inTheWay.has(path),
  );
  const paths = new Set([...free, ...picked].map(({ path }) => path));
  const folders = commands ? preview.folders.map((folder) => folder.slice(0, -1)) : [];
  const named = [...paths, ...folders];
  // To the engine, naming no path means every path.
  if (named.length === 0) return { selection: noFiles, count: 0 };
  const only = whole && picked.length === inTheWay.size ? undefined : named;
  const overwrite = Object.fromEntries(picked.map(({ path, hash }) => [path, hash]));
  return { selection: { edits, commands, only, overwrite }, count: named.length };
}
