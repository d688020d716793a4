import { useEffect, useEffectEvent } from "react";

const mac = navigator.userAgent.includes("Macintosh");

/** A key that is pressed with Ctrl, or Command on macOS. Digits go by position, since some layouts shift them. */
export type Chord = string;

export const chords = {
  newConversation: "N",
  openProject: "O",
  search: "K",
  dashboard: "D",
  settings: ",",
  quit: "Q",
  zoomIn: "+",
  zoomOut: "-",
  resetZoom: "0",
  focusComposer: "L",
  switchMode: ".",
  sendToTurn: "Enter",
  once: "1",
  always: "2",
  family: "3",
  deny: "4",
} satisfies Record<string, Chord>;

export const chordLabel = (chord: Chord) => `${mac ? "⌘" : "Ctrl"} ${chord}`;
export const chordAria = (chord: Chord) => `${mac ? "Meta" : "Control"}+${chord}`;

export function isChord(event: KeyboardEvent, chord: Chord): boolean {
  const modified = (mac ? event.metaKey : event.ctrlKey) && !event.altKey;
  return modified && (event.key.toUpperCase() === chord.toUpperCase() || event.code === `Digit${chord}`);
}

/** WebKit ends a composition before its last key, which then has only the code 229 to tell it apart. */
export const isComposing = (event: KeyboardEvent) => event.isComposing || event.keyCode === 229;

export const isSubmit = (event: KeyboardEvent) => event.key === "Enter" && !event.shiftKey && !isComposing(event);
export const isEscape = (event: KeyboardEvent) => event.key === "Escape" && !isComposing(event);

export const popupIsOpen = () => document.querySelector("[data-popup]") !== null;

/** Acts on a key anywhere in the window, unless it is held down, already handled, or meant for a popup. */
export function useKey(key: Chord | ((event: KeyboardEvent) => boolean), action: () => void, enabled = true) {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (!(typeof key === "string" ? isChord(event, key) : key(event))) return;
    if (event.defaultPrevented || event.repeat || popupIsOpen()) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    if (!enabled) return;
    window.addEventListener("keydown", onKeyDown);
    return () => window.removeEventListener("keydown", onKeyDown);
  }, [enabled]);
}
