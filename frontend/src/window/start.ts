import { App } from "./App";
import { startNavigation } from "./navigation";
import { notifyOfUnread } from "./notifications";

/** Sets the main window going, and gives its page. */
export function start() {
  notifyOfUnread();
  void startNavigation();
  return App;
}
