import { SquarePen } from "lucide-react";
import { useCallback } from "react";
import { useTranslation } from "react-i18next";
import { ordered } from "../api/bridge";
import type { Summary, Surface } from "../api/generated";
import { useStore } from "../api/store";
import { useLoad } from "../api/useLoad";
import { Chat } from "../chat/Chat";
import { visibleChat } from "../chat/visible";
import { sidebar } from "../sidebar/listing";
import { attempt } from "../ui/Alerts";
import { IconButton } from "../ui/Button";
import { Failure } from "../ui/Failure";
import { Loading } from "../ui/Status";
import { ProjectPicker } from "./ProjectPicker";

/** The conversation that a surface holds. It is asked for again as the lists change, since it may be deleted. */
export function useSurface(surface: Surface) {
  const listing = useStore(sidebar);
  const load = useCallback(() => ordered.surfaceConversation(surface), [surface]);
  return useLoad(load, listing);
}

export const focusComposer = () => visibleChat.get()?.focusComposer();

export async function startAnew(surface: Surface, project: string) {
  await ordered.newSurfaceConversation(surface, project);
  focusComposer();
}

interface ControlsProps {
  surface: Surface;
  summary: Summary;
}

/** The part of a header that both small chats have: the project on the left, New on the right. */
export function SurfaceControls({ surface, summary }: ControlsProps) {
  const { t } = useTranslation();
  return (
    <>
      <ProjectPicker path={summary.project} onChange={(project) => startAnew(surface, project)} />
      <span className="grow" />
      <IconButton
        icon={SquarePen}
        label={t("surface.new")}
        onClick={() => attempt(startAnew(surface, summary.project))}
      />
    </>
  );
}

interface Props {
  held: ReturnType<typeof useSurface>;
  escStops: boolean;
  onExpand(): void;
}

/** The whole chat at its small size, or why it is not there. */
export function SurfaceChat({ held, ...chat }: Props) {
  if (held.value) return <Chat id={held.value.id} compact {...chat} />;
  return held.problem ? <Failure problem={held.problem} /> : <Loading />;
}
