import { t } from "i18next";

/** The choices of language, each named in itself. */
export const languages = () => [
  { value: "", label: t("settings.systemLanguage") },
  { value: "en", label: "English" },
  { value: "it", label: "Italiano" },
];
