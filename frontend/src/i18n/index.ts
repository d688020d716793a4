import i18next, { type BackendModule } from "i18next";
import { initReactI18next } from "react-i18next";
import type en from "../locales/en";
import { roster } from "../models/roster";

declare module "i18next" {
  interface CustomTypeOptions {
    resources: { translation: typeof en };
  }
}

const systemLanguage = () => (navigator.language.toLowerCase().startsWith("it") ? "it" : "en");

/** Fetches a language when it is first spoken. */
const locales: BackendModule = {
  type: "backend",
  init() {},
  read(language, _namespace, done) {
    (language === "it" ? import("../locales/it") : import("../locales/en")).then(
      (locale) => done(null, { ...locale.default, problems: locale.problems }),
      (error) => done(error, false),
    );
  },
};

void i18next
  .use(locales)
  .use(initReactI18next)
  .init({
    fallbackLng: false, // a test keeps every language whole
    initAsync: false,
    interpolation: { escapeValue: false }, // React renders every string as text
  });

/** Keeps the window in the language of the config, or else of the system. Resolves once it has words. */
export function followLanguage(): Promise<unknown> {
  let spoken: string;
  return new Promise((resolve) => {
    roster.subscribe(() => {
      const language = roster.get().value?.language || systemLanguage();
      if (language === spoken) return;
      spoken = language;
      document.documentElement.lang = language;
      resolve(i18next.changeLanguage(language));
    });
  });
}
