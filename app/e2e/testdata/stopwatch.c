// Preloaded into a Wails app, this prints the Unix time in milliseconds at which a text box with the focus has been painted.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <webkit2/webkit2.h>

static const char script[] =
	"requestAnimationFrame(function look() {"
	"  if (!document.activeElement?.matches('textarea:enabled:read-write')) return requestAnimationFrame(look);"
	"  setTimeout(() => webkit.messageHandlers.usable.postMessage(Date.now()));"
	"});";

static void report(WebKitUserContentManager *manager, WebKitJavascriptResult *time) {
	printf("usable %.0f\n", jsc_value_to_double(webkit_javascript_result_get_js_value(time)));
	fflush(stdout);
}

GtkWidget *webkit_web_view_new_with_user_content_manager(WebKitUserContentManager *manager) {
	g_signal_connect(manager, "script-message-received::usable", G_CALLBACK(report), NULL);
	webkit_user_content_manager_register_script_message_handler(manager, "usable");
	webkit_user_content_manager_add_script(manager, webkit_user_script_new(script, WEBKIT_USER_CONTENT_INJECT_TOP_FRAME,
		WEBKIT_USER_SCRIPT_INJECT_AT_DOCUMENT_START, NULL, NULL));
	GtkWidget *(*create)(WebKitUserContentManager *) = dlsym(RTLD_NEXT, __func__);
	return create(manager);
}
