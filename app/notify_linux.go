package app

import "kosmo/app/freedesktop"

type notifier = freedesktop.Notifier

func connectNotifier(w *window, opened func(conversation string)) (*notifier, error) {
	return freedesktop.Connect(w.ctx, opened)
}
