import type { Status } from "../api/generated";
import { PlaceDialog } from "./PlaceDialog";
import { RewindDialog } from "./RewindDialog";
import type { Request } from "./review";
import { UndoDialog } from "./UndoDialog";

interface Props {
  status: Status;
  request: Request;
  onSent(): void;
  onClose(): void;
}

/** The dialog that a request takes. It stands outside the rows, which leave the page as they scroll away. */
export function Dialogs({ status: { id, project }, request, onSent, onClose }: Props) {
  if (request.kind === "undo") return <UndoDialog id={id} {...request} onClose={onClose} />;
  if (request.kind === "rewind") return <RewindDialog id={id} item={request.item} onSent={onSent} onClose={onClose} />;
  return <PlaceDialog project={project} place={request.place} onClose={onClose} />;
}
