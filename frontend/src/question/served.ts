/** The two halves of the name of an MCP server's tool, SERVER__TOOL. */
export function served(name: string): { server: string; tool: string } | undefined {
  const [, server, tool] = /^(.+?)__(.+)$/s.exec(name) ?? [];
  return server && tool ? { server, tool } : undefined;
}

const token = /"[^"\\]*(?:\\.[^"\\]*)*"|\{\s*\}|\[\s*\]|[{}[\],:]|[^\s"{}[\],:]+/g;
const deepestIndent = 20;

function isObject(json: string): boolean {
  try {
    JSON.parse(json);
    return json.trimStart().startsWith("{");
  } catch {
    return false;
  }
}

/**
 * A call's arguments for reading, or undefined if they are no JSON object. A text loses its quotes and escapes, and
 * all else is indented. It works on the source, as parsing would round a long number and drop a repeated name.
 */
export function readArguments(json: string): { name: string; value: string }[] | undefined {
  if (!isObject(json)) return undefined;
  const entries: { name: string; value: string }[] = [];
  let depth = 0;
  let entry: { name: string; value: string } | undefined;
  const indent = () => `\n${"  ".repeat(Math.min(depth, deepestIndent))}`;
  for (const piece of json.match(token)?.slice(1, -1) ?? []) {
    if (!entry) {
      entry = { name: JSON.parse(piece), value: "" };
      entries.push(entry);
    } else if (piece === "{" || piece === "[") {
      depth++;
      entry.value += piece + indent();
    } else if (piece === "}" || piece === "]") {
      depth--;
      entry.value += indent() + piece;
    } else if (depth > 0) {
      entry.value += piece + (piece === "," ? indent() : piece === ":" ? " " : "");
    } else if (piece === ",") {
      entry = undefined;
    } else if (piece !== ":") {
      entry.value = (piece.startsWith('"') && JSON.parse(piece)) || piece;
    }
  }
  return entries;
}
