#include "window.h"

#include <gdk/gdkx.h>

#include "_cgo_export.h"
#include "files.h"

static gboolean decide_policy(WebKitWebView *view, WebKitPolicyDecision *decision, WebKitPolicyDecisionType type) {
	if (type == WEBKIT_POLICY_DECISION_TYPE_RESPONSE) return FALSE;
	WebKitNavigationAction *action =
		webkit_navigation_policy_decision_get_navigation_action(WEBKIT_NAVIGATION_POLICY_DECISION(decision));
	const char *address = webkit_uri_request_get_uri(webkit_navigation_action_get_request(action));
	if (type == WEBKIT_POLICY_DECISION_TYPE_NAVIGATION_ACTION && kosmoIsApp((char *)address)) return FALSE;
	webkit_policy_decision_ignore(decision);
	return TRUE;
}

static gboolean announce(gpointer view) {
	kosmoFound((uintptr_t)g_object_get_data(view, "kosmo-owner"), view);
	return G_SOURCE_REMOVE;
}

// adopt sees each widget that gains a parent, until the web view is in its window and about to be shown.
static gboolean adopt(GSignalInvocationHint *hint, guint count, const GValue *params, gpointer owner) {
	GtkWidget *view = g_value_get_object(params);
	if (!WEBKIT_IS_WEB_VIEW(view) || !GTK_IS_WINDOW(gtk_widget_get_toplevel(view))) return TRUE;
	gtk_widget_set_no_show_all(gtk_widget_get_toplevel(view), TRUE);
	g_signal_connect(view, "decide-policy", G_CALLBACK(decide_policy), NULL);
	g_signal_connect(view, "web-process-terminated", G_CALLBACK(webkit_web_view_reload), NULL);
	kosmo_watch_drops(view);
	g_object_set_data(G_OBJECT(view), "kosmo-owner", owner);
	g_idle_add_full(G_PRIORITY_DEFAULT_IDLE + 1, announce, view, NULL); // after Wails' own placing and sizing
	return FALSE;
}

void kosmo_watch_for_view(uintptr_t owner) {
	g_type_class_ref(GTK_TYPE_WIDGET); // or its signals would not exist yet
	g_signal_add_emission_hook(g_signal_lookup("hierarchy-changed", GTK_TYPE_WIDGET), 0, adopt, (gpointer)owner, NULL);
}

static gboolean run(gpointer function) {
	kosmoRun((uintptr_t)function);
	return G_SOURCE_REMOVE;
}

void kosmo_post(uintptr_t function) { g_idle_add(run, (gpointer)function); }

GtkWindow *kosmo_window_of(WebKitWebView *view) { return GTK_WINDOW(gtk_widget_get_toplevel(GTK_WIDGET(view))); }

// The request comes from another process, so there is no event whose time would
// prove to the window manager that the user wants it. The server's time does.
void kosmo_present(WebKitWebView *view) {
	GtkWindow *window = kosmo_window_of(view);
	gtk_widget_show_all(gtk_bin_get_child(GTK_BIN(window)));
	gtk_widget_realize(GTK_WIDGET(window));
	GdkWindow *native = gtk_widget_get_window(GTK_WIDGET(window));
	guint32 now = GDK_CURRENT_TIME;
	if (GDK_IS_X11_WINDOW(native)) gdk_x11_window_set_user_time(native, now = gdk_x11_get_server_time(native));
	gtk_widget_show(GTK_WIDGET(window));
	gtk_window_present_with_time(window, now);
	gtk_widget_grab_focus(GTK_WIDGET(view));
}

static void cancel_dialog(gpointer window, gpointer unused) {
	if (GTK_IS_DIALOG(window)) gtk_dialog_response(window, GTK_RESPONSE_CANCEL);
}

// An open dialog would stay on the screen, and its loop would keep the program from ending.
void kosmo_hide(GtkWindow *window) {
	GList *windows = gtk_window_list_toplevels();
	g_list_foreach(windows, cancel_dialog, NULL);
	g_list_free(windows);
	gtk_widget_hide(GTK_WIDGET(window));
}

// WebKit decides prefers-color-scheme from the same three things.
gboolean kosmo_is_dark(void) {
	gboolean preferred;
	g_autofree char *theme = NULL;
	g_object_get(gtk_settings_get_default(), "gtk-application-prefer-dark-theme", &preferred, "gtk-theme-name", &theme, NULL);
	const char *name = g_getenv("GTK_THEME") ?: theme;
	return preferred || (name && g_regex_match_simple("[-:]dark$", name, G_REGEX_CASELESS, 0));
}
