import { useTranslation } from "react-i18next";
import { Entry } from "../ui/layout";
import { ModelPicker } from "./ModelPicker";
import { useModel } from "./roster";
import { abilities, price } from "./wording";

/** A model with its facts and price, and the way to another. */
export function DefaultModel({ id, onChange }: { id: string; onChange(id: string): void }) {
  const { t } = useTranslation();
  const model = useModel(id);
  const paid = model?.price && model.price.input + model.price.output > 0;
  const detail = model && (
    <>
      <div>{abilities(model)}</div>
      <div>{paid ? t("models.perMillion", { price: price(model) }) : price(model)}</div>
    </>
  );
  return (
    <Entry
      title={model?.label || id || t("models.none")}
      detail={detail ?? t(id ? "models.unavailable" : "models.noneYet")}
      controls={<ModelPicker value={id} onChange={onChange} label={t("models.change")} />}
    />
  );
}
