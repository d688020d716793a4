import { FileDiff, type LucideIcon, Undo2 } from "lucide-react";
import { use } from "react";
import { useTranslation } from "react-i18next";
import { Button, IconButton } from "../ui/Button";
import { Counts } from "./Counts";
import { type Request, Review, totals } from "./review";

/** Opens and closes the panel, and says how much the conversation has changed. */
export function ChangesButton({ open, onClick }: { open: boolean; onClick(): void }) {
  const { t } = useTranslation();
  const { all } = use(Review);
  return (
    <Button icon={FileDiff} aria-expanded={open} onClick={onClick}>
      {t("changes.title")} <Counts of={totals(all?.files ?? [])} />
    </Button>
  );
}

interface Props {
  request: Request;
  label: string;
  /** The words on it, which must be part of the label. Without any it is only an icon. */
  text?: string;
  icon?: LucideIcon;
}

/** Leads to the preview of an undo or a rewind, unless Kosmo is working. */
export function BackButton({ request, label, text, icon = Undo2 }: Props) {
  const { t } = useTranslation();
  const { busy, ask } = use(Review);
  const props = { icon, disabled: busy, title: busy ? t("plan.busy") : label, onClick: () => ask(request) };
  if (!text) return <IconButton label={label} {...props} />;
  return (
    <Button look="quiet" aria-label={label} {...props}>
      <span className="small">{text}</span>
    </Button>
  );
}
