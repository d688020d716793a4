import i18next from "i18next";
import { initReactI18next } from "react-i18next";
import en from "../locales/en";
import it from "../locales/it";
import { roster } from "../models/roster";

declare module "i18next" {
  interface CustomTypeOptions {
    resources: { translation: typeof en };
  }
}

const systemLanguage = () => (navigator.language.toLowerCase().startsWith("it") ? "it" : "en");

void i18next.use(initReactI18next).init({
  resources: { en: { translation: en }, it: { translation: it } },
  lng: systemLanguage(),
  fallbackLng: "en",
  initAsync: false,
  interpolation: { escapeValue: false }, // React renders every string as text
});

/** Keeps the window in the language of the config, or else of the system. */
export function followLanguage() {
  roster.subscribe(() => {
    const language = roster.get().value?.language || systemLanguage();
    document.documentElement.lang = language;
    if (language !== i18next.language) void i18next.changeLanguage(language);
  });
}
