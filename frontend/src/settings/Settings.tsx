import { Tabs } from "@base-ui/react/tabs";
import { useTranslation } from "react-i18next";
import type { Overview } from "../api/generated";
import { Servers } from "../servers/Servers";
import { TitleBar } from "../ui/layout";
import segmented from "../ui/Segmented.module.css";
import { type SettingsPage, settingsPages, showSettings } from "../window/navigation";
import { AiSettings } from "./AiSettings";
import { Appearance } from "./Appearance";
import { Permissions } from "./Permissions";
import styles from "./Settings.module.css";
import { Shortcuts } from "./Shortcuts";

const pages = { ai: AiSettings, permissions: Permissions, mcp: Servers, appearance: Appearance, shortcuts: Shortcuts };

export function Settings({ overview, page }: { overview: Overview; page: SettingsPage }) {
  const { t } = useTranslation();
  return (
    <Tabs.Root value={page} onValueChange={showSettings} className={styles.settings}>
      <TitleBar title={t("settings.title")}>
        <Tabs.List activateOnFocus aria-label={t("settings.sections")} className={`${segmented.track} ${styles.tabs}`}>
          {settingsPages.map((name) => (
            <Tabs.Tab key={name} value={name} className={segmented.segment}>
              {t(`settings.tabs.${name}`)}
            </Tabs.Tab>
          ))}
        </Tabs.List>
      </TitleBar>
      {Object.entries(pages).map(([name, Page]) => (
        <Tabs.Panel key={name} value={name} className={styles.panel}>
          <div className={styles.column}>
            <Page overview={overview} />
          </div>
        </Tabs.Panel>
      ))}
    </Tabs.Root>
  );
}
