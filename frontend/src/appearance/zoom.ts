import { api, ordered } from "../api/bridge";
import { createStore } from "../api/store";
import { attempt } from "../ui/Alerts";
import { chords, isChord, useKey } from "../ui/keys";

const factors = [0.7, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2];

/** Each window has a zoom of its own. */
export const zoom = createStore(1);

const remembered = () => (window.go.app.Assistant ? "zoom of assistant" : "zoom");

function setZoom(factor?: number) {
  if (!factor) return;
  zoom.set(factor);
  attempt(ordered.setPreference(remembered(), String(factor)).then(() => api.setZoom(zoom.get())));
}

export const zoomIn = () => setZoom(factors.find((factor) => factor > zoom.get()));
export const zoomOut = () => setZoom(factors.findLast((factor) => factor < zoom.get()));
export const resetZoom = () => setZoom(1);

export async function recallZoom() {
  const saved = Number(await api.preference(remembered()).catch(() => ""));
  if (saved === 1 || !factors.includes(saved)) return;
  zoom.set(saved);
  attempt(api.setZoom(saved));
}

export function useZoomKeys() {
  // Many layouts put + above =, and people leave Shift out.
  useKey((event) => isChord(event, chords.zoomIn) || isChord(event, "="), zoomIn);
  useKey(chords.zoomOut, zoomOut);
  useKey(chords.resetZoom, resetZoom);
}
