import { Menu as Base } from "@base-ui/react/menu";
import type { LucideIcon } from "lucide-react";
import { Menu } from "./Menu";
import styles from "./popup.module.css";
import type { Anchored } from "./popups";

interface Props extends Anchored {
  label: string;
  actions: { label: string; icon: LucideIcon; danger?: boolean; run(): void }[];
}

export function ActionMenu({ actions, ...menu }: Props) {
  return (
    <Menu {...menu}>
      {actions.map(({ label, icon: Icon, danger, run }) => (
        <Base.Item key={label} className={styles.item} data-tone={danger ? "bad" : undefined} onClick={run}>
          <Icon /> {label}
        </Base.Item>
      ))}
    </Menu>
  );
}
