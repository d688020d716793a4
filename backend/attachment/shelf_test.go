package attachment

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"kosmo/backend/conversation"
	"kosmo/backend/problem"
)

func forEachShelf(t *testing.T, test func(*testing.T, *Shelf)) {
	t.Helper()
	t.Run("disk", func(t *testing.T) { test(t, NewShelf(filepath.Join(t.TempDir(), "shelf"))) })
	t.Run("memory", func(t *testing.T) { test(t, NewShelf("")) })
}

// keep adds data for the conversation "c", and reads it back.
func keep(t testing.TB, s *Shelf, name string, data []byte) (conversation.Attachment, []byte) {
	t.Helper()
	a, err := s.Add("c", name, data)
	if err != nil {
		t.Fatal(err)
	}
	kept, err := s.Read("c", a.ID)
	if err != nil || len(kept) != a.Bytes {
		t.Fatalf("%+v is %d bytes, %v", a, len(kept), err)
	}
	return a, kept
}

func TestTextIsTheSameHoweverItWasSaved(t *testing.T) {
	forEachShelf(t, func(t *testing.T, s *Shelf) {
		clean, _ := keep(t, s, "a.png", []byte("però\nsì\n"))
		for _, saved := range []string{
			"\uFEFFperò\r\nsì\r\n", "però\rsì\r", "per\xf2\ns\xec\n", "\xff\xfep\x00e\x00r\x00\xf2\x00\n\x00s\x00\xec\x00\n\x00",
		} {
			if a, kept := keep(t, s, "a.png", []byte(saved)); a != clean || a.MIME != "text/plain" || string(kept) != "però\nsì\n" {
				t.Errorf("%q became %+v, %q", saved, a, kept)
			}
		}
		if a, _ := keep(t, s, "notes", []byte("GIF89a is a format")); a.IsImage() {
			t.Error("a text about GIF became an image")
		}
	})
}

func TestWhatCannotBeAttachedLeavesNothing(t *testing.T) {
	whole := encoded(t, "png", noise(40, 40))
	for name, tt := range map[string]struct {
		data string
		want problem.Code
	}{
		"empty":       {"", Empty},
		"only a mark": {"\uFEFF", Empty},
		"archive":     {"PK\x03\x04\x00\x00", Unsupported},
		"document":    {"%PDF-1.4\n1 0 obj", Unsupported},
		"long video":  {strings.Repeat("\x00", MaxTextBytes+1), Unsupported},
		"long text":   {strings.Repeat("a", MaxTextBytes+1), TooLarge},
		"heavy image": {string(whole) + strings.Repeat("a", MaxImageBytes), TooLarge},
		"false start": {"\x89PNG\r\n\x1a\nnothing more", Damaged},
		"cut image":   {string(whole[:len(whole)/2]), Damaged},
		"bomb":        {"GIF89a\x30\x75\x30\x75\x00\x00\x00", TooManyPixels},
		"thread":      {"GIF89a\xff\xff\x01\x00\x00\x00\x00", TooManyPixels},
	} {
		dir := t.TempDir()
		_, err := NewShelf(dir).Add("c", name, []byte(tt.data))
		if left, _ := os.ReadDir(dir); !errors.Is(err, tt.want) || !strings.Contains(err.Error(), name) || len(left) > 0 {
			t.Errorf("%s: got %v, and left %v", name, err, left)
		}
	}
}

func TestNamesBecomeLabels(t *testing.T) {
	for name, want := range map[string]string{
		"l’attività 2.txt": "l’attività 2.txt", "../../x": "x", `C:\Users\me\x.txt`: "x.txt",
		"a\nb\u202e.txt": "ab.txt", " ": "attachment", strings.Repeat("è", 500): strings.Repeat("è", 100),
	} {
		if a, _ := keep(t, NewShelf(""), name, []byte("text")); a.Name != want {
			t.Errorf("%q became %q", name, a.Name)
		}
	}
}

func TestConversationsAreKeptApartAndForgotten(t *testing.T) {
	forEachShelf(t, func(t *testing.T, s *Shelf) {
		a, _ := keep(t, s, "a", []byte("text"))
		if _, err := s.Read("other", a.ID); !errors.Is(err, Missing) {
			t.Errorf("another conversation got %v", err)
		}
		var wg sync.WaitGroup
		for range 4 {
			wg.Go(func() {
				if _, err := s.Add("other", "a", []byte("text")); err != nil {
					t.Error(err)
				}
			})
		}
		wg.Wait()
		if err := errors.Join(s.Forget("c"), s.Forget("c")); err != nil {
			t.Fatal(err)
		}
		if _, err := s.Read("c", a.ID); !errors.Is(err, Missing) {
			t.Errorf("after forgetting, got %v", err)
		}
		if _, err := s.Read("other", a.ID); err != nil {
			t.Errorf("the other conversation lost its copy: %v", err)
		}
	})
}

func TestIDsAreNeverPaths(t *testing.T) {
	forEachShelf(t, func(t *testing.T, s *Shelf) {
		a, _ := keep(t, s, "a", []byte("text"))
		for _, id := range []string{"", ".", "..", "c/..", "../shelf/c", `..\c`, "../c/" + a.ID, "a/b", "c\x00"} {
			_, added := s.Add(id, "a", []byte("text"))
			_, asOwner := s.Read(id, a.ID)
			_, asID := s.Read("c", id)
			if added == nil || !errors.Is(asOwner, Missing) || !errors.Is(asID, Missing) || s.Folder(id)+s.Path("c", id) != "" || s.Forget(id) != nil {
				t.Errorf("%q: got %v, %v, %v", id, added, asOwner, asID)
			}
		}
		if _, err := s.Read("c", a.ID); err != nil {
			t.Errorf("forgetting a false id removed the attachment: %v", err)
		}
	})
}

func TestFilesArePrivateAndOutliveTheShelf(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "shelf")
	a, _ := keep(t, NewShelf(dir), "a", []byte("text"))
	s := NewShelf(dir)
	if data, err := os.ReadFile(s.Path("c", a.ID)); string(data) != "text" {
		t.Errorf("got %q, %v", data, err)
	}
	for path, want := range map[string]fs.FileMode{dir: 0o700, s.Folder("c"): 0o700, s.Path("c", a.ID): 0o600} {
		if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != want {
			t.Errorf("%s: got %v, %v", path, info, err)
		}
	}
	if _, err := NewShelf(s.Path("c", a.ID)).Add("c", "a", []byte("text")); !errors.Is(err, Storage) {
		t.Errorf("a shelf in a file gave %v", err)
	}
}
