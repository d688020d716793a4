import { Ellipsis, Folder, FolderSearch, FolderX, MessageCircle, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/bridge";
import type { Project, Summary } from "../api/generated";
import { attempt } from "../ui/Alerts";
import { Button, IconButton } from "../ui/Button";
import { ActionMenu, Confirm, usePopup } from "../ui/popups";
import { newConversation, relinkProject } from "../window/navigation";
import { attentionOf } from "./Attention";
import { ConversationLink } from "./ConversationLink";
import { nameOf } from "./listing";
import styles from "./Sidebar.module.css";

const firstShown = 8;
const moreShown = 40;

interface Props {
  project: Project;
  conversations: Summary[];
  current?: string;
  now: number;
}

export function ProjectSection({ project, conversations, current, now }: Props) {
  const { t } = useTranslation();
  const { trigger, popup } = usePopup("menu");
  const [limit, setLimit] = useState(firstShown);
  const [removing, setRemoving] = useState(false);
  const { path, missing, quick } = project;
  const name = nameOf(project);
  const Icon = quick ? MessageCircle : Folder;
  const shown = conversations.filter(
    (summary, place) => place < limit || summary.id === current || attentionOf(summary),
  );
  const actions = [
    { label: t("sidebar.relink"), icon: FolderSearch, run: () => attempt(relinkProject(path)) },
    {
      label: t(quick ? "sidebar.deleteAll" : "sidebar.removeProject"),
      icon: Trash2,
      danger: true,
      run: () => setRemoving(true),
    },
  ];
  const loss = conversations.length > 0 ? "sidebar.removeText" : "sidebar.removeEmptyText";
  const menuLabel = t("sidebar.actions", { name });

  return (
    <section aria-label={name} className={styles.project}>
      <header title={missing ? t("sidebar.missingText", { path }) : quick ? undefined : path}>
        {missing ? <FolderX className="toned" data-tone="warn" aria-label={t("sidebar.missing")} /> : <Icon />}
        <h2 className="grow clip">{name}</h2>
        {!missing && !quick && (
          <IconButton icon={Plus} label={t("sidebar.newIn", { name })} onClick={() => attempt(newConversation(path))} />
        )}
        <IconButton icon={Ellipsis} label={menuLabel} {...trigger} />
      </header>
      <ul>
        {shown.map((summary) => (
          <ConversationLink key={summary.id} summary={summary} current={summary.id === current} now={now} />
        ))}
      </ul>
      {shown.length < conversations.length && (
        <Button look="row" onClick={() => setLimit(limit + moreShown)}>
          <span className="dim small">{t("sidebar.older", { count: conversations.length - shown.length })}</span>
        </Button>
      )}
      {popup && <ActionMenu {...popup} label={menuLabel} actions={missing ? actions : actions.slice(1)} />}
      {removing && (
        <Confirm
          title={quick ? t("sidebar.deleteAllTitle") : t("sidebar.removeTitle", { name })}
          text={t(quick ? "sidebar.deleteAllText" : loss, { count: conversations.length })}
          action={t(quick ? "sidebar.delete" : "common.remove")}
          onConfirm={() => api.removeProject(path)}
          onClose={() => setRemoving(false)}
        />
      )}
    </section>
  );
}
