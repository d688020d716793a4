package tree

import (
	"encoding/binary"
	"hash/crc32"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	"kosmo/backend/workspace"
	"kosmo/backend/workspace/disk"
)

// project gives a way to write files and scan them, once their stamps can be trusted.
func project(t testing.TB) func(old Tree, files map[string]string) Tree {
	w, err := workspace.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return func(old Tree, files map[string]string) Tree {
		for name, content := range files {
			path := filepath.Join(w.Root(), name)
			if os.MkdirAll(filepath.Dir(path), 0o755) != nil || os.WriteFile(path, []byte(content), 0o644) != nil {
				t.Fatal("cannot write", name)
			}
		}
		<-time.After(2 * disk.Tick)
		return NewScanner(w).Scan(t.Context(), old, 100, func(string) bool { return true })
	}
}

func TestAWarmScanFindsWhatAColdOneDoes(t *testing.T) {
	scan := project(t)
	old := scan(nil, map[string]string{".gitignore": "", "d/e/a.log": "0", "d/b": "0", "out/c": "0"})
	if !Same(old, scan(old, nil)) {
		t.Error("nothing changed, yet the scans differ")
	}
	kept := Decode(old.Encode())
	warm := scan(old, map[string]string{".gitignore": "*.log\nout", "d/b": "1", "d/new": "1"})
	if !reflect.DeepEqual(warm, scan(nil, nil)) || !reflect.DeepEqual(old, kept) {
		t.Error("the warm scan is wrong, or changed the old tree")
	}
	if got := Differences(old, warm); !slices.Equal(got, []string{".gitignore", "d", "d/b", "d/new", "out/c"}) {
		t.Errorf("the differences are %q", got)
	}
	for name, want := range map[string][2]bool{"d/e/a.log": {true, true}, "out/x/c": {true, false}, "d/b/x": {false, true}, "no/x": {false, true}} {
		if e, known := warm.Find(name); [2]bool{e.Kind == Ignored, known} != want {
			t.Errorf("%s is %+v, %t", name, e, known)
		}
	}
}

func FuzzDecode(f *testing.F) {
	data := project(f)(nil, map[string]string{"a": "0", "d/b": "1"}).Encode()
	f.Add(data[len(format) : len(data)-crc32.Size])
	f.Fuzz(func(t *testing.T, body []byte) {
		data := append([]byte(format), body...)
		data = binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
		if tree := Decode(data); tree != nil && !reflect.DeepEqual(Decode(tree.Encode()), tree) {
			t.Error("the tree does not survive being stored")
		}
		if data[len(data)/2]++; Decode(data) != nil {
			t.Error("damage went unnoticed")
		}
	})
}
