import { Combobox } from "@base-ui/react/combobox";
import { Check, Search } from "lucide-react";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import type { Model } from "../api/generated";
import { Popover } from "../ui/Popover";
import popupStyles from "../ui/popup.module.css";
import type { Anchored } from "../ui/popups";
import styles from "./models.module.css";
import { matches, useOverview } from "./roster";
import { abilities, price } from "./wording";

interface Props extends Anchored {
  below: boolean;
  current?: Model;
  onChange(id: string): void;
}

export function ModelList({ below, current, onChange, ...popup }: Props) {
  const { t } = useTranslation();
  const overview = useOverview();
  const groups = useMemo(
    () =>
      (overview?.providers ?? [])
        .filter(({ models }) => models.length > 0)
        .map(({ id, label, models }) => ({ id, label, items: models })),
    [overview],
  );

  function choose(model: Model | null) {
    if (!model) return;
    onChange(model.id);
    popup.onClose();
  }

  return (
    <Popover {...popup} label={t("models.title")} side={below ? "bottom" : "top"} align={below ? "end" : "start"}>
      <Combobox.Root<Model>
        inline
        open
        autoHighlight
        items={groups}
        filter={matches}
        value={null}
        onValueChange={choose}
        onOpenChange={popup.onClose}
      >
        <div className={styles.search}>
          <Search />
          <Combobox.Input aria-label={t("models.search")} placeholder={t("models.search")} />
        </div>
        <Combobox.Empty>
          <p className={popupStyles.note}>
            {t(groups.length > 0 ? "models.noMatch" : overview?.searching ? "models.searching" : "models.noneYet")}
          </p>
        </Combobox.Empty>
        <Combobox.List className={styles.list}>
          {(group: (typeof groups)[number]) => (
            <Combobox.Group key={group.id} items={group.items}>
              <Combobox.GroupLabel className={popupStyles.label}>{group.label}</Combobox.GroupLabel>
              <Combobox.Collection>
                {(model: Model) => (
                  <Combobox.Item key={model.id} value={model} className={popupStyles.item}>
                    <div className="grow">
                      <div className={styles.titled}>
                        <span className="clip">{model.label}</span> <span className="dim small">{price(model)}</span>
                      </div>
                      <div className="dim small">{abilities(model)}</div>
                    </div>
                    <Check className={styles.check} data-shown={model.id === current?.id} />
                  </Combobox.Item>
                )}
              </Combobox.Collection>
            </Combobox.Group>
          )}
        </Combobox.List>
        <p className={styles.footnote}>{t("models.priceNote")}</p>
      </Combobox.Root>
    </Popover>
  );
}
