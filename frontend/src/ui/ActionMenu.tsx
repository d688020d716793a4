import { Menu as Base } from "@base-ui/react/menu";
import type { LucideIcon } from "lucide-react";
import { useRef } from "react";
import { Menu } from "./Menu";
import styles from "./popup.module.css";
import type { Anchored } from "./popups";

interface Props extends Anchored {
  label: string;
  actions: { label: string; icon: LucideIcon; danger?: boolean; run(): void }[];
}

export function ActionMenu({ actions, ...menu }: Props) {
  const chosen = useRef(false);
  // The focus goes back first, so that an action can take it from there to a text box or a dialog.
  function choose(run: () => void) {
    chosen.current = true;
    menu.anchor.focus();
    run();
  }
  return (
    <Menu {...menu} focusMoved={() => chosen.current}>
      {actions.map(({ label, icon: Icon, danger, run }) => (
        <Base.Item
          key={label}
          className={styles.item}
          data-tone={danger ? "bad" : undefined}
          onClick={() => choose(run)}
        >
          <Icon /> {label}
        </Base.Item>
      ))}
    </Menu>
  );
}
