import type { Attachment } from "../api/generated";
import { number } from "../i18n/format";

export const isImage = ({ mime }: Attachment) => mime.startsWith("image/");

export const dataURL = ({ mime }: Attachment, base64: string) => `data:${mime};base64,${base64}`;

/** The start of a text that is given in base64, without a character cut in half. */
export function beginning(base64: string, bytes: number): string {
  const binary = atob(base64.slice(0, 4 * Math.ceil(bytes / 3)));
  return new TextDecoder().decode(
    Uint8Array.from(binary, (byte) => byte.charCodeAt(0)),
    { stream: true },
  );
}

export function size(bytes: number): string {
  if (bytes >= 1e6) return `${number(bytes / 1e6, { maximumFractionDigits: 1 })} MB`;
  return bytes >= 1e3 ? `${number(Math.round(bytes / 1e3))} kB` : `${number(bytes)} B`;
}
