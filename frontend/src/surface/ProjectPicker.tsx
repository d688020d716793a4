import { ChevronDown, Folder, FolderOpen, FolderX, MessageCircle } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useStore } from "../api/store";
import { nameOf, pickProject, projectAt, recentProjects, sidebar } from "../sidebar/listing";
import { attempt } from "../ui/Alerts";
import { Button } from "../ui/Button";
import { ActionMenu, usePopup } from "../ui/popups";

interface Props {
  path: string;
  /** Called with a folder, or with "" for no project. */
  onChange(path: string): Promise<void>;
}

export function ProjectPicker({ path, onChange }: Props) {
  const { t } = useTranslation();
  const { trigger, popup } = usePopup("menu");
  const listing = useStore(sidebar).value;
  if (!listing) return null;
  const project = projectAt(listing, path);
  const chosen = project && !project.quick ? path : "";

  const choice = (to: string) => ({
    key: to,
    current: to === chosen,
    run: () => to !== chosen && attempt(onChange(to)),
  });
  const open = () => attempt(pickProject().then((picked) => picked && onChange(picked.path)));
  const actions = [
    { label: t("projects.none"), icon: MessageCircle, ...choice("") },
    ...recentProjects(listing)
      .filter(({ missing }) => !missing)
      .map(({ name, path }) => ({ label: name, icon: Folder, ...choice(path) })),
    { label: t("projects.other"), icon: FolderOpen, run: open },
  ];
  const icon = chosen ? (project?.missing ? FolderX : Folder) : MessageCircle;

  return (
    <>
      <Button look="quiet" icon={icon} aria-label={t("projects.label", { name: nameOf(project) })} {...trigger}>
        <span className="clip">{nameOf(project)}</span>
        <ChevronDown className="chevron" />
      </Button>
      {popup && <ActionMenu {...popup} label={t("projects.title")} actions={actions} />}
    </>
  );
}
