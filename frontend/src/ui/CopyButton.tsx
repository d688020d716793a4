import { Check, Copy } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/bridge";
import { attempt } from "./Alerts";
import { IconButton } from "./Button";

export function CopyButton({ text, label }: { text: string; label: string }) {
  const { t } = useTranslation();
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 1500);
    return () => clearTimeout(timer);
  }, [copied]);
  const copy = () => attempt(api.copy(text).then(() => setCopied(true)));
  return <IconButton icon={copied ? Check : Copy} label={copied ? t("common.copied") : label} onClick={copy} />;
}
