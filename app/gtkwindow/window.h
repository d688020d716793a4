#include <stdint.h>
#include <webkit2/webkit2.h>

// Each of these but watch_for_view and post runs on GTK's thread.
void kosmo_watch_for_view(uintptr_t owner);
void kosmo_post(uintptr_t function);
GtkWindow *kosmo_window_of(WebKitWebView *view);
void kosmo_present(WebKitWebView *view);
void kosmo_hide(GtkWindow *window);
gboolean kosmo_is_dark(void);
