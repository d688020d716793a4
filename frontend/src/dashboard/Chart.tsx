import { useId, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Day, Spend } from "../api/generated";
import { calendarDay } from "../i18n/format";
import { describe, sum } from "./figures";
import styles from "./Spending.module.css";

interface Props {
  days: Day[];
  /** The models, in the order of their colours. */
  series: { model: string; label: string }[];
  measure(spend: Spend): number;
}

/** A bar a day, stacked by model. The days are radio buttons, so the arrow keys and a screen reader go through them. */
export function Chart({ days, series, measure }: Props) {
  const { t } = useTranslation();
  const name = useId();
  const [picked, setPicked] = useState<string>();
  const [hovered, setHovered] = useState<string>();
  const tallest = Math.max(...days.map(({ models }) => measure(sum(models))));
  const dayAt = (date?: string) => days.find(({ day }) => day === date);
  const checked = dayAt(picked) ?? days.at(-1);
  const shown = dayAt(hovered) ?? checked;
  const caption = ({ day, models }: Day) => `${calendarDay(day)}: ${describe(sum(models))}`;

  function bar(day: Day) {
    const parts = series.flatMap(({ model, label }, rank) =>
      day.models.filter((used) => used.model === model).map((used) => ({ used, label, rank })),
    );
    return (
      <div key={day.day} className={styles.day} data-shown={day === shown}>
        <input
          type="radio"
          name={name}
          aria-label={caption(day)}
          title={parts.map(({ used, label }) => `${label}: ${describe(used)}`).join("\n")}
          checked={day === checked}
          onChange={() => setPicked(day.day)}
          onPointerEnter={() => setHovered(day.day)}
          onPointerLeave={() => setHovered(undefined)}
        />
        {parts.map(({ used, rank }) => (
          <span
            key={used.model}
            data-series={rank}
            data-unknown={used.unpriced && measure(used) === 0}
            style={{ height: `${(100 * measure(used)) / tallest}%` }}
          />
        ))}
      </div>
    );
  }

  return (
    <>
      <div role="radiogroup" aria-label={t("spending.byDay")} className={styles.chart}>
        {days.map(bar)}
      </div>
      <div aria-hidden="true" className={styles.axis}>
        <span>{days[0] && calendarDay(days[0].day)}</span>
        <span className="clip">{shown && caption(shown)}</span>
      </div>
    </>
  );
}
