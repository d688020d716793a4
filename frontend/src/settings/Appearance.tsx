import { Minus, Plus } from "lucide-react";
import { useTranslation } from "react-i18next";
import { api } from "../api/bridge";
import type { Overview } from "../api/generated";
import { useStore } from "../api/store";
import { setTheme, theme, themes } from "../appearance/theme";
import { resetZoom, zoom, zoomIn, zoomOut } from "../appearance/zoom";
import { number } from "../i18n/format";
import { languages } from "../i18n/languages";
import { attempt } from "../ui/Alerts";
import { Button, IconButton } from "../ui/Button";
import { Entry, Group } from "../ui/layout";
import { Segmented } from "../ui/Segmented";
import styles from "./Settings.module.css";

export function Appearance({ overview }: { overview: Overview }) {
  const { t } = useTranslation();
  const share = number(useStore(zoom), { style: "percent" });
  const language = (
    <Segmented
      label={t("settings.language")}
      value={overview.language}
      options={languages()}
      onChange={(language) => attempt(api.setLanguage(language))}
    />
  );
  const look = (
    <Segmented
      label={t("settings.theme")}
      value={useStore(theme)}
      options={themes.map((value) => ({ value, label: t(`themes.${value}`) }))}
      onChange={setTheme}
    />
  );
  const size = (
    <div className={styles.stepper}>
      <IconButton icon={Minus} label={t("zoom.out")} onClick={zoomOut} />
      <Button look="quiet" title={t("zoom.reset")} aria-label={`${t("zoom.reset")} (${share})`} onClick={resetZoom}>
        {share}
      </Button>
      <IconButton icon={Plus} label={t("zoom.in")} onClick={zoomIn} />
    </div>
  );
  return (
    <Group title={t("settings.tabs.appearance")}>
      <Entry title={t("settings.language")} detail={t("settings.languageText")} controls={language} />
      <Entry title={t("settings.theme")} detail={t("settings.themeText")} controls={look} />
      <Entry title={t("zoom.title")} detail={t("zoom.text")} controls={size} />
    </Group>
  );
}
