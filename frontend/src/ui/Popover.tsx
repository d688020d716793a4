import { Popover as Base } from "@base-ui/react/popover";
import type { ReactNode } from "react";
import styles from "./popup.module.css";
import type { Anchored } from "./popups";

interface Props extends Anchored {
  label: string;
  side?: "top" | "bottom";
  align?: "start" | "end";
  children: ReactNode;
}

export function Popover({ anchor, onClose, label, side = "top", align = "end", children }: Props) {
  return (
    <Base.Root open modal onOpenChange={onClose}>
      <Base.Portal>
        <Base.Positioner anchor={anchor} side={side} align={align} sideOffset={6} collisionPadding={12}>
          <Base.Popup data-popup aria-label={label} className={styles.popup} finalFocus={() => anchor}>
            {children}
          </Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  );
}
