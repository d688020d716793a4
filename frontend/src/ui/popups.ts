import { type MouseEvent, useState } from "react";
import { deferred } from "./deferred";

// The popups' library is most of a start-up's worth of code, so it loads when the first one opens.
export const Popover = deferred(async () => (await import("./Popover")).Popover);
export const ActionMenu = deferred(async () => (await import("./ActionMenu")).ActionMenu);
export const Confirm = deferred(async () => (await import("./Confirm")).Confirm);

export interface Anchored {
  anchor: HTMLElement;
  onClose(): void;
}

/** Gives the props of a button that opens a popup and, while that is open, the popup's. */
export function usePopup(kind: "menu" | "dialog") {
  const [anchor, setAnchor] = useState<HTMLElement>();
  const trigger = {
    "aria-haspopup": kind,
    "aria-expanded": anchor !== undefined,
    onClick: (event: MouseEvent<HTMLElement>) => setAnchor(event.currentTarget),
  };
  const popup: Anchored | undefined = anchor && { anchor, onClose: () => setAnchor(undefined) };
  return { trigger, popup };
}
