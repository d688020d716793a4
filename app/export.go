package app

import (
	"context"
	"os"

	"github.com/wailsapp/wails/v2/pkg/runtime"

	"kosmo/backend/problem"
)

// CannotSave is a document that could not be written where the user chose.
const CannotSave problem.Code = "app.cannotSave"

// SaveDocument asks the user where to save a text, and gives the path, or "" if they cancel.
func (w *Window) SaveDocument(_ context.Context, title, fileName, text string) (string, error) {
	home, _ := os.UserHomeDir() // with none, the system chooses
	path, err := runtime.SaveFileDialog(w.window.runtime(), runtime.SaveDialogOptions{Title: title, DefaultDirectory: home, DefaultFilename: fileName})
	if err != nil || path == "" {
		return "", err
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		return "", CannotSave.With("cause", err)
	}
	return path, nil
}
