package gtkwindow

// #include "files.h"
import "C"

import (
	"net/url"
	"unsafe"
)

// Dropped gives, once, the files of the last drop. WebKitGTK tells a page of a drop, but not of its files.
func (w *Window) Dropped() (paths []string) {
	w.do(func(*C.GtkWindow) { paths = localPaths(C.kosmo_take_dropped(C.gpointer(w.view))) })
	return paths
}

// Copied gives the files on the clipboard, which WebKitGTK also keeps from a page.
func (w *Window) Copied() (paths []string) {
	w.do(func(*C.GtkWindow) { paths = localPaths(C.kosmo_copied()) })
	return paths
}

// localPaths frees the addresses.
func localPaths(addresses **C.char) (paths []string) {
	if addresses == nil {
		return nil
	}
	defer C.g_strfreev(addresses)
	for _, address := range unsafe.Slice(addresses, C.g_strv_length(addresses)) {
		if parsed, err := url.Parse(C.GoString(address)); err == nil && parsed.Scheme == "file" {
			paths = append(paths, parsed.Path)
		}
	}
	return paths
}
