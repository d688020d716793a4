//go:build !linux

package app

import (
	"context"
	"strings"

	"github.com/wailsapp/wails/v2/pkg/runtime"
)

type notifier struct{ window *window }

func connectNotifier(w *window, opened func(conversation string)) (*notifier, error) {
	if err := runtime.InitializeNotifications(w.runtime()); err != nil {
		return nil, err
	}
	if _, err := runtime.RequestNotificationAuthorization(w.runtime()); err != nil {
		return nil, err
	}
	runtime.OnNotificationResponse(w.runtime(), func(result runtime.NotificationResult) {
		if result.Error == nil && result.Response.ActionIdentifier == "DEFAULT_ACTION" {
			opened(result.Response.ID)
		}
	})
	return &notifier{w}, nil
}

// Show shows plain text. On Windows that goes into CDATA unescaped, so it must not be able to end one.
func (n *notifier) Show(_ context.Context, title, body, conversation string) error {
	plain := strings.NewReplacer("]]>", "]]\u200b>").Replace
	return runtime.SendNotification(n.window.runtime(), runtime.NotificationOptions{ID: conversation, Title: plain(title), Body: plain(body)})
}
