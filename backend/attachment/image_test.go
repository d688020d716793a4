package attachment

import (
	"bytes"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"
	"unicode/utf8"

	"github.com/disintegration/imaging"
)

// webpPixel is a lossless WebP of one pixel.
const webpPixel = "RIFF\x16\x00\x00\x00WEBPVP8L\x0a\x00\x00\x00\x2f\x00\x00\x00\x00\x88\x88\x08\x00\x00"

func noise(width, height int) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	_, _ = rand.NewChaCha8([32]byte{}).Read(picture.Pix)
	return picture
}

func encoded(t testing.TB, extension string, picture image.Image) []byte {
	t.Helper()
	format, err := imaging.FormatFromExtension(extension)
	var data bytes.Buffer
	if err == nil {
		err = imaging.Encode(&data, picture, format)
	}
	if err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

// accepted decodes a kept image, which must be one that every provider takes.
func accepted(t *testing.T, mime string, kept []byte) image.Image {
	t.Helper()
	picture, format, err := image.Decode(bytes.NewReader(kept))
	if err != nil {
		t.Fatal(err)
	}
	size := picture.Bounds().Size()
	if mime != "image/"+format || format != "png" && format != "jpeg" || len(kept) > 1<<20 || max(size.X, size.Y) > 2000 {
		t.Errorf("kept %s as %s, of %v and %d bytes", format, mime, size, len(kept))
	}
	return picture
}

func TestImagesBecomeWhatEveryProviderTakes(t *testing.T) {
	flat := func(width, height int) image.Image { return imaging.New(width, height, color.Black) }
	for name, tt := range map[string]struct {
		data []byte
		mime string
		size image.Point
	}{
		"gif":   {encoded(t, "gif", flat(30, 20)), "image/png", image.Pt(30, 20)},
		"webp":  {[]byte(webpPixel), "image/png", image.Pt(1, 1)},
		"photo": {encoded(t, "jpg", flat(40, 4000)), "image/jpeg", image.Pt(20, 2000)},
		"wide":  {encoded(t, "png", flat(4000, 40)), "image/png", image.Pt(2000, 20)},
		"line":  {encoded(t, "png", flat(9000, 1)), "image/png", image.Pt(2000, 1)},
		"heavy": {encoded(t, "png", noise(600, 500)), "image/jpeg", image.Pt(600, 500)},
	} {
		a, kept := keep(t, NewShelf(""), name+".txt", tt.data)
		if size := accepted(t, a.MIME, kept).Bounds().Size(); a.MIME != tt.mime || size != tt.size {
			t.Errorf("%s became %s of %v", name, a.MIME, size)
		}
	}
}

func TestASmallPNGIsKeptAsItIs(t *testing.T) {
	data := encoded(t, "png", noise(30, 20))
	if _, kept := keep(t, NewShelf(""), "a", data); !bytes.Equal(kept, data) {
		t.Error("it was changed")
	}
}

func TestAPhotoIsTurnedUprightAndLosesItsEXIF(t *testing.T) {
	const exif = "Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01" + "\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00" + "\x00\x00\x00\x00taken at home"
	data := slices.Insert(encoded(t, "jpg", noise(30, 20)), 2, append([]byte{0xff, 0xe1, 0, byte(len(exif) + 2)}, exif...)...)
	a, kept := keep(t, NewShelf(""), "a", data)
	if size := accepted(t, a.MIME, kept).Bounds().Size(); size != image.Pt(20, 30) || bytes.Contains(kept, []byte("at home")) {
		t.Errorf("got %v, starting %.80q", size, kept)
	}
}

func TestAJPEGShrinksUntilItFitsAndIsWhiteWhereItWasClear(t *testing.T) {
	picture := noise(1300, 1300)
	for i := 3; i < len(picture.Pix); i += 4 {
		picture.Pix[i] = 0xff
	}
	clear(picture.Pix[:32*picture.Stride])
	kept, err := smallJPEG(picture)
	if err != nil {
		t.Fatal(err)
	}
	got := accepted(t, "image/jpeg", kept)
	if red, _, _, _ := got.At(0, 0).RGBA(); got.Bounds().Dx() >= 1300 || red < 0xf000 {
		t.Errorf("got %v, with %v in the corner", got.Bounds(), got.At(0, 0))
	}
}

func FuzzConvert(f *testing.F) {
	for _, extension := range []string{"png", "jpg", "gif"} {
		f.Add(encoded(f, extension, noise(3, 2)))
	}
	f.Add([]byte(webpPixel))
	f.Add([]byte("\xff\xfea\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		switch mime, kept, err := convert("a", data); {
		case err != nil:
		case mime != "text/plain":
			accepted(t, mime, kept)
		case !utf8.Valid(kept):
			t.Errorf("kept %q", kept)
		}
	})
}

func BenchmarkAdd(b *testing.B) {
	for name, data := range map[string][]byte{
		"screenshot": encoded(b, "png", imaging.New(1920, 1080, color.White)),
		"retina":     encoded(b, "png", imaging.New(3456, 2234, color.White)),
		"photo":      encoded(b, "jpg", imaging.Resize(noise(400, 300), 4000, 3000, imaging.Linear)),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				keep(b, NewShelf(""), name, data)
			}
		})
	}
}
