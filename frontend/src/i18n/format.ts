import i18next, { t } from "i18next";
import type { Spend } from "../api/generated";

const minute = 60_000;
const hour = 60 * minute;
const day = 24 * hour;

export function number(value: number, options?: Intl.NumberFormatOptions): string {
  return value.toLocaleString(i18next.language, options);
}

/** A count of tokens as it is quoted: 200K, 1M. */
export function tokens(count: number): string {
  if (count >= 1e6) return `${number(count / 1e6, { maximumFractionDigits: 1 })}M`;
  if (count >= 1e3) return `${number(count / 1e3, { maximumFractionDigits: count < 1e4 ? 1 : 0 })}K`;
  return number(count);
}

/** Less than a cent keeps its first digits, so that it never reads as free. */
export function dollars(amount: number): string {
  const digits = amount > 0 && amount < 0.01 ? { maximumSignificantDigits: 2 } : {};
  return number(amount, { style: "currency", currency: "USD", currencyDisplay: "narrowSymbol", ...digits });
}

export function cost(spend: Spend): string {
  const amount = (spend.estimated && spend.dollars > 0 ? "~" : "") + dollars(spend.dollars);
  if (!spend.unpriced) return amount;
  return spend.dollars > 0 ? t("cost.partly", { amount }) : t("cost.unknown");
}

export function gigabytes(bytes: number): string {
  return `${number(bytes / 1e9, { minimumFractionDigits: 1, maximumFractionDigits: 1 })} GB`;
}

export function duration(millis: number): string {
  const seconds = Math.round(millis / 1000);
  if (seconds >= 60) return t("time.minutesSeconds", { minutes: Math.floor(seconds / 60), seconds: seconds % 60 });
  return t("time.seconds", { seconds: number(millis / 1000, { maximumFractionDigits: millis < 10_000 ? 1 : 0 }) });
}

/** The whole seconds since a moment, for a clock that ticks. */
export function elapsed(since: string, now: number): string {
  return duration(Math.max(0, Math.floor((now - Date.parse(since)) / 1000) * 1000));
}

export function age(moment: string, now: number): string {
  const millis = now - Date.parse(moment);
  if (millis < minute) return t("time.now");
  if (millis < hour) return t("time.minutesAgo", { count: Math.floor(millis / minute) });
  if (millis < day) return t("time.hoursAgo", { count: Math.floor(millis / hour) });
  return t("time.daysAgo", { count: Math.floor(millis / day) });
}

/** A day that is given as 2027-01-02, in local time. */
export function calendarDay(date: string): string {
  return new Date(`${date}T12:00`).toLocaleDateString(i18next.language, { day: "numeric", month: "short" });
}

export function folderName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}
