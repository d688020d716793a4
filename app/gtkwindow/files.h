#include <gtk/gtk.h>

// Each of these runs on GTK's thread. A list of addresses is the caller's to free, and may be NULL.
void kosmo_watch_drops(GtkWidget *view);
char **kosmo_take_dropped(gpointer view);
char **kosmo_copied(void);
