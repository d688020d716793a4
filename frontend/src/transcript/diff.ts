export interface DiffLine {
  /** A gap stands for the lines between two hunks. */
  kind: "context" | "added" | "removed" | "gap" | "noNewline";
  /** In the old file for a removed line, otherwise in the new. */
  number?: number;
  text: string;
}

/** Reads unified hunks that have no file header. */
export function parseHunks(hunks: string): DiffLine[] {
  const lines: DiffLine[] = [];
  let before = 0;
  let after = 0;
  for (const line of hunks.split("\n")) {
    const text = line.slice(1);
    const header = /^@@ -(\d+)(?:,\d+)? \+(\d+)/.exec(line);
    if (header) {
      if (lines.length > 0) lines.push({ kind: "gap", text: "" });
      before = Number(header[1]);
      after = Number(header[2]);
    } else if (line.startsWith("+")) {
      lines.push({ kind: "added", number: after++, text });
    } else if (line.startsWith("-")) {
      lines.push({ kind: "removed", number: before++, text });
    } else if (line.startsWith(" ")) {
      lines.push({ kind: "context", number: after++, text });
      before++;
    } else if (line.startsWith("\\")) {
      lines.push({ kind: "noNewline", text: "" });
    }
  }
  return lines;
}
