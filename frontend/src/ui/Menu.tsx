import { Menu as Base } from "@base-ui/react/menu";
import type { ReactNode } from "react";
import styles from "./popup.module.css";
import type { Anchored } from "./popups";

interface Props extends Anchored {
  label: string;
  side?: "top" | "bottom";
  /** Asked on closing: whether the focus has been put somewhere, and should stay there. */
  focusMoved?(): boolean;
  children: ReactNode;
}

export function Menu({ anchor, onClose, label, side = "bottom", focusMoved, children }: Props) {
  return (
    <Base.Root open onOpenChange={onClose}>
      <Base.Portal>
        <Base.Positioner anchor={anchor} side={side} align="start" sideOffset={6} collisionPadding={12}>
          <Base.Popup
            data-popup
            aria-label={label}
            className={styles.popup}
            finalFocus={() => !focusMoved?.() && anchor}
          >
            {children}
          </Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  );
}
