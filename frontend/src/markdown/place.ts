import { createContext } from "react";

/** A file, and perhaps some lines of it. */
export interface Place {
  path: string;
  line?: number;
  last?: number;
}

/** Shows a place in the project. Where there is no such thing, a place is only text. */
export const OpenPlace = createContext<((place: Place) => void) | undefined>(undefined);

const longest = 1000;
const located = /^((?:[a-z]:[\\/])?[^:#?\n]+)(?:(?::|#L)(\d{1,8})(?::\d+|[-–]L?(\d{1,8}))?|#[\w-]*)?$/i;
const fileName = /(?:[\\/][^\\/]+|\.[a-zA-Z]\w*|^[A-Z]\w*file)$/;
const hostName = /^[^\\/]+\.(?:com|org|net|io|dev|app|edu|gov|local|internal|test)$/i;

function parse(text: string): Place | undefined {
  const [, path, first, last] = (text.length <= longest && located.exec(text)) || [];
  if (!path || path.startsWith("//") || path.endsWith("/")) return undefined;
  const line = Number(first);
  return line > 0 ? { path, line, last: Math.max(line, Number(last ?? 0)) } : { path };
}

/** The place that inline code names. It takes a line, and a name that is a file's rather than a host's or a key's. */
export function placeInCode(code: string): Place | undefined {
  const place = parse(code);
  if (!place?.line) return undefined;
  return fileName.test(place.path) && !hostName.test(place.path) && !/[\s="'`]/.test(place.path) ? place : undefined;
}

/** The place that a link leads to, unless it has a scheme or stays within the text. */
export function placeInLink(href: string): Place | undefined {
  const place = /^(?:mailto|tel|sms):/i.test(href) ? undefined : parse(href);
  try {
    return place && { ...place, path: decodeURIComponent(place.path) };
  } catch {
    return place; // a bare % is part of the name
  }
}
