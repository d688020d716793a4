import { Lexer, type MarkedToken } from "marked";

/** A text split into Markdown blocks, of which the first `settled` (ending at `offset`) can no longer change. */
export interface Blocks {
  text: string;
  tokens: MarkedToken[];
  settled: number;
  offset: number;
}

export const noBlocks: Blocks = { text: "", tokens: [], settled: 0, offset: 0 };

/** The last block may yet join the one before, as "2" does when it becomes "2. " after a list. */
const unsettledBlocks = 2;

/** Splits a text. If it continues an earlier one, only its end is parsed, and unchanged blocks keep their identity. */
export function splitBlocks(source: string, earlier: Blocks = noBlocks): Blocks {
  const text = source.replace(/\r\n?/g, "\n");
  const from = text.startsWith(earlier.text) ? earlier : noBlocks;
  const tail = (Lexer.lex(text.slice(from.offset)) as MarkedToken[]).map((token, place) => {
    const known = from.tokens[from.settled + place];
    return known?.raw === token.raw && known.type === token.type ? known : token;
  });

  let { settled, offset } = from;
  const starts = tail.flatMap((token, place) => (token.type === "space" ? [] : [place]));
  for (const token of tail.slice(0, starts.at(-unsettledBlocks) ?? 0)) {
    if (!text.startsWith(token.raw, offset)) break; // the lexer rewrote it, so its length is no guide
    settled++;
    offset += token.raw.length;
  }
  return { text, tokens: [...from.tokens.slice(0, from.settled), ...tail], settled, offset };
}
