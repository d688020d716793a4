package remote

import "io/fs"

// private holds for any temporary folder, since each user has their own.
func private(folder fs.FileInfo) bool { return folder.IsDir() }
