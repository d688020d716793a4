import { type ReactNode, useCallback, useMemo, useState } from "react";
import type { Status } from "../api/generated";
import { OpenPlace, type Place } from "../markdown/place";
import { deferred } from "../ui/deferred";
import { type Request, Review, useAllChanges } from "./review";

const Dialogs = deferred(async () => (await import("./Dialogs")).Dialogs);

interface Props {
  id: string;
  status?: Status;
  /** Opens the panel on a change set. It must be memoised. */
  onShow(set: number): void;
  /** Called when a rewind has sent its message. */
  onSent(): void;
  children: ReactNode;
}

/** Lets everything in a chat review changes, take them back and open places in files. */
export function Reviewer({ id, status, onShow, onSent, children }: Props) {
  const [request, setRequest] = useState<Request>();
  const { value: all } = useAllChanges(id, status);
  const busy = Boolean(status?.turn || status?.compacting);
  const review = useMemo(() => ({ all, busy, show: onShow, ask: setRequest }), [all, busy, onShow]);
  const openPlace = useCallback((place: Place) => setRequest({ kind: "place", place }), []);
  const close = () => setRequest(undefined);

  function sent() {
    close();
    onSent();
  }

  return (
    <Review value={review}>
      <OpenPlace value={openPlace}>{children}</OpenPlace>
      {status && request && <Dialogs status={status} request={request} onSent={sent} onClose={close} />}
    </Review>
  );
}
