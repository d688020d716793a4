import { useTranslation } from "react-i18next";
import type { Day } from "../api/generated";
import { number } from "../i18n/format";
import { allModels, useOverview } from "../models/roster";
import { Group } from "../ui/layout";
import { Chart } from "./Chart";
import { allTokens, byModel, priceOf, promptTokens, sum, tokensOf } from "./figures";
import styles from "./Spending.module.css";

/** What the models have cost, by day and by model. Where nothing has a price, it counts tokens. */
export function Spending({ days }: { days: Day[] }) {
  const { t } = useTranslation();
  const known = allModels(useOverview());
  const models = byModel(days);
  const total = sum(models);
  if (allTokens(total) === 0) return null;

  const paid = total.dollars > 0;
  const series = models.map(({ model }) => ({ model, label: known.find(({ id }) => id === model)?.label ?? model }));
  const [headline, ...asides] = paid ? [priceOf(total), tokensOf(total)] : [tokensOf(total), priceOf(total)];
  if (total.cached) {
    asides.push(t("spending.cached", { share: number(total.cached / promptTokens(total), { style: "percent" }) }));
  }

  return (
    <Group title={t("spending.title", { count: days.length })}>
      <div className={styles.spending}>
        <p className={styles.headline}>
          <strong>{headline}</strong> <span className="dim">{asides.join(" · ")}</span>
        </p>
        <Chart days={days} series={series} measure={paid ? (spend) => spend.dollars : allTokens} />
      </div>
      <div className={styles.legend}>
        <table aria-label={t("spending.byModel")}>
          <tbody>
            {models.map((used, rank) => (
              <tr key={used.model}>
                <th scope="row" className="clip" title={used.model}>
                  <span className={styles.swatch} data-series={rank} /> {series[rank]?.label}
                </th>
                <td className="dim">{tokensOf(used)}</td>
                <td>{priceOf(used)}</td>
              </tr>
            ))}
          </tbody>
        </table>
        {total.estimated && <p className="dim small">~ {t("cost.estimated")}</p>}
      </div>
    </Group>
  );
}
