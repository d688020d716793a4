package app

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"

	"kosmo/backend/attachment"
	"kosmo/backend/conversation"
	"kosmo/backend/workspace"
)

// DroppedFiles gives the paths of the files just dropped, where the web view keeps them from the page.
func (w *Window) DroppedFiles(context.Context) ([]string, error) {
	return append([]string{}, w.window.frame.dropped()...), nil
}

// CopiedFiles gives the paths of the files on the clipboard, where the web view keeps them from the page.
func (w *Window) CopiedFiles(context.Context) ([]string, error) {
	return append([]string{}, w.window.frame.copied()...), nil
}

// AttachFile keeps a dropped or copied file, to be sent with a message.
func (w *Window) AttachFile(ctx context.Context, id, path string) (added conversation.Attachment, err error) {
	content, err := readAttachable(path)
	if unread, ok := errors.AsType[*os.PathError](err); ok {
		err = workspace.Unreadable.With("path", path, "cause", unread.Err)
	}
	if err != nil {
		return added, err
	}
	args, err := json.Marshal([]any{id, filepath.Base(path), content})
	if err != nil {
		return added, err
	}
	reply := w.window.engine(ctx, "addAttachment", args)
	if reply.Problem != nil {
		return added, reply.Problem
	}
	result, err := json.Marshal(reply.Result) // it is still JSON if it came over the socket
	if err == nil {
		err = json.Unmarshal(result, &added)
	}
	return added, err
}

// readAttachable refuses a file that is too large from its first bytes, and does not open a pipe or a device.
func readAttachable(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, attachment.Unsupported.With("name", info.Name())
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	head, limit := make([]byte, 16), int64(attachment.MaxTextBytes)
	if n, _ := file.ReadAt(head, 0); attachment.IsImage(head[:n]) { // a failure comes again below
		limit = attachment.MaxImageBytes
	}
	if info.Size() > limit {
		return nil, attachment.TooLarge.With("name", info.Name(), "megabytes", limit>>20)
	}
	return io.ReadAll(io.LimitReader(file, limit+1))
}
