import { ChevronDown } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Button } from "../ui/Button";
import { deferred } from "../ui/deferred";
import { usePopup } from "../ui/popups";
import { useModel, useOverview } from "./roster";

const ModelList = deferred(async () => (await import("./ModelList")).ModelList);

interface Props {
  /** A model's id, or "" for the default. */
  value: string;
  onChange(id: string): void;
  /** Given on a page, where it is a button with these words, rather than the model's name in the chat bar. */
  label?: string;
}

export function ModelPicker({ value, onChange, label }: Props) {
  const { t } = useTranslation();
  const { trigger, popup } = usePopup("dialog");
  const fallback = useOverview()?.default;
  const model = useModel(value);
  const name = model?.label || value || fallback || t("models.none");
  return (
    <>
      <Button look={label ? "outline" : "quiet"} aria-label={label ?? t("models.label", { model: name })} {...trigger}>
        <span className="clip">{label ?? name}</span>
        <ChevronDown className="chevron" />
      </Button>
      {popup && <ModelList {...popup} below={label !== undefined} current={model} onChange={onChange} />}
    </>
  );
}
