// Preloaded into the production binary, this lets WebKitWebDriver drive its web view, which Wails never allows.
// Each window adds a line with its process id and inspector address to the file that KOSMO_E2E_WINDOWS names.
// It does not link WebKit, so the commands that inherit it stay quick to start.
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <webkit2/webkit2.h>

static char inspector[32];

// Each process picks its own port, so that a window started by another can be driven too.
__attribute__((constructor)) static void choose_inspector_address(void) {
	if (strcmp(program_invocation_short_name, "kosmo-desktop") != 0) return;
	struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
	socklen_t size = sizeof address;
	int probe = socket(AF_INET, SOCK_STREAM, 0);
	if (bind(probe, (struct sockaddr *)&address, size) || getsockname(probe, (struct sockaddr *)&address, &size)) abort();
	close(probe);
	snprintf(inspector, sizeof inspector, "127.0.0.1:%d", ntohs(address.sin_port));
	setenv("WEBKIT_INSPECTOR_SERVER", inspector, 1);
}

static WebKitWebView *offer_view(WebKitAutomationSession *session, WebKitWebView *view) { return view; }

static void start_session(WebKitWebContext *context, WebKitAutomationSession *session, WebKitWebView *view) {
	WebKitApplicationInfo *info = webkit_application_info_new();
	webkit_application_info_set_name(info, "Kosmo");
	webkit_automation_session_set_application_info(session, info);
	webkit_application_info_unref(info);
	g_signal_connect(session, "create-web-view", G_CALLBACK(offer_view), view);
}

static void announce(WebKitWebView *view, WebKitLoadEvent event) {
	if (event != WEBKIT_LOAD_FINISHED) return;
	g_signal_handlers_disconnect_by_func(view, announce, NULL);
	FILE *windows = fopen(getenv("KOSMO_E2E_WINDOWS"), "a");
	if (!windows) abort();
	fprintf(windows, "%d %s\n", getpid(), inspector);
	fclose(windows);
}

GtkWidget *webkit_web_view_new_with_user_content_manager(WebKitUserContentManager *manager) {
	WebKitWebContext *context = webkit_web_context_get_default();
	webkit_web_context_set_automation_allowed(context, TRUE);
	GtkWidget *view = g_object_new(WEBKIT_TYPE_WEB_VIEW, "web-context", context, "user-content-manager", manager,
		"is-controlled-by-automation", TRUE, NULL);
	g_signal_connect(context, "automation-started", G_CALLBACK(start_session), view);
	g_signal_connect(view, "load-changed", G_CALLBACK(announce), NULL);
	return view;
}
