/** The `@name` or `/name` that the cursor is in. */
export interface Trigger {
  sign: "@" | "/";
  /** What is typed between the sign and the cursor. */
  query: string;
  /** The part of the text that a pick replaces. */
  start: number;
  end: number;
}

// As the backend reads a mention: only at the start of a word, so never in an email address.
const mention = /(?<=^|[\s(])@(?:"([^"\n]*)|([^\s"]*))$/;

export function triggerAt(text: string, cursor: number): Trigger | undefined {
  const [before, after] = [text.slice(0, cursor), text.slice(cursor)];
  const found = /^\/(\S*)$/.exec(before) ?? mention.exec(before);
  if (!found) return undefined;
  const rest = found[0].startsWith('@"') ? /^(?:[^"@\n]*"(?!\w))? ?/ : /^[^\s),;]* ?/;
  return {
    sign: found[0].startsWith("/") ? "/" : "@",
    query: found[1] ?? found[2] ?? "",
    start: found.index,
    end: cursor + (rest.exec(after)?.[0].length ?? 0),
  };
}

/** How a message names a path. Without quotes, `diff` would be the uncommitted changes. */
export const mentionOf = (path: string) => (/\s/.test(path) || path === "diff" ? `@"${path}"` : `@${path}`);
