import { useTranslation } from "react-i18next";
import { api } from "../api/bridge";
import type { Overview } from "../api/generated";
import { attempt } from "../ui/Alerts";
import { Entry, Group } from "../ui/layout";
import { Segmented } from "../ui/Segmented";

export function Appearance({ overview }: { overview: Overview }) {
  const { t } = useTranslation();
  const options = [
    { value: "", label: t("settings.systemLanguage") },
    { value: "en", label: "English" },
    { value: "it", label: "Italiano" },
  ];
  const languages = (
    <Segmented
      label={t("settings.language")}
      value={overview.language}
      options={options}
      onChange={(language) => attempt(api.setLanguage(language))}
    />
  );
  return (
    <Group title={t("settings.tabs.appearance")}>
      <Entry title={t("settings.language")} detail={t("settings.languageText")} controls={languages} />
      <Entry title={t("settings.theme")} detail={t("settings.themeText")} />
    </Group>
  );
}
