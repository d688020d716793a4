#include "files.h"

static const char key[] = "kosmo-addresses";

// WebKit asks for a drag's data while it hovers, and the drag may yet go elsewhere.
static void hovered(GtkWidget *view, GdkDragContext *drag, gint x, gint y, GtkSelectionData *data) {
	char **addresses = gtk_selection_data_get_uris(data);
	if (addresses) g_object_set_data_full(G_OBJECT(drag), key, addresses, (GDestroyNotify)g_strfreev);
}

// GTK ends the hover just before a drop.
static void left(GtkWidget *view, GdkDragContext *drag) {
	g_object_set_data_full(G_OBJECT(view), key, g_object_steal_data(G_OBJECT(drag), key), (GDestroyNotify)g_strfreev);
}

void kosmo_watch_drops(GtkWidget *view) {
	g_signal_connect(view, "drag-data-received", G_CALLBACK(hovered), NULL);
	g_signal_connect(view, "drag-leave", G_CALLBACK(left), NULL);
}

char **kosmo_take_dropped(gpointer view) { return g_object_steal_data(view, key); }

char **kosmo_copied(void) { return gtk_clipboard_wait_for_uris(gtk_clipboard_get(GDK_SELECTION_CLIPBOARD)); }
