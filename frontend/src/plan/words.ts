import i18next from "i18next";

/** The time of day, with the date unless it is today. */
export function clock(moment: string): string {
  const date = new Date(moment);
  const day = date.toDateString() === new Date().toDateString() ? {} : ({ day: "numeric", month: "short" } as const);
  return date.toLocaleString(i18next.language, { ...day, hour: "numeric", minute: "2-digit" });
}

export function ago(moment: string, now: number): string {
  const minutes = Math.floor((now - Date.parse(moment)) / 60_000);
  if (minutes < 1) return i18next.t("plan.justNow");
  const format = new Intl.RelativeTimeFormat(i18next.language, { style: "short" });
  if (minutes < 60) return format.format(-minutes, "minute");
  const hours = Math.floor(minutes / 60);
  return hours < 48 ? format.format(-hours, "hour") : format.format(-Math.floor(hours / 24), "day");
}

export const listed = (items: (string | number)[]) => new Intl.ListFormat(i18next.language).format(items.map(String));
