package attachment

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"net/http"
	"unicode/utf8"

	"github.com/disintegration/imaging"
	_ "golang.org/x/image/webp" // imaging registers the other formats

	"kosmo/backend/problem"
)

// Why an image cannot be attached.
const (
	Damaged       problem.Code = "attachment.damaged"
	TooManyPixels problem.Code = "attachment.tooManyPixels"
)

const (
	// What is decoded: enough for a phone's photo, or a screenshot of a whole page.
	maxMegapixels = 52
	maxSide       = 40_000

	// What is kept. Anthropic refuses a longer side once a request has over 20
	// images, and each image is sent again with every later request.
	keptSide  = 2000
	keptBytes = 1 << 20
)

// IsImage reports whether data starts as a PNG, JPEG, GIF or WebP file does.
func IsImage(data []byte) bool {
	switch http.DetectContentType(data) {
	case "image/png", "image/jpeg", "image/gif", "image/webp":
		return bytes.IndexByte(data, 0) >= 0 || !utf8.Valid(data) // a text may well start with "GIF89a"
	}
	return false
}

// convertImage gives a PNG or JPEG, the formats that every provider takes, of
// at most keptSide and keptBytes. It is upright, and has no EXIF data, such as
// where a photo was taken. Of an animated GIF it keeps the first frame.
func convertImage(name string, data []byte) (mime string, kept []byte, err error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	side := max(config.Width, config.Height)
	switch {
	case err != nil || min(config.Width, config.Height) <= 0:
		return "", nil, Damaged.With("name", name)
	case side > maxSide || config.Width*config.Height > maxMegapixels*1e6:
		return "", nil, TooManyPixels.With("name", name, "width", config.Width, "height", config.Height, "megapixels", maxMegapixels, "side", maxSide)
	}
	picture, err := imaging.Decode(bytes.NewReader(data), imaging.AutoOrientation(true))
	if err != nil || picture.Bounds().Empty() {
		return "", nil, Damaged.With("name", name)
	}
	if format == "png" && side <= keptSide && len(data) <= keptBytes && !bytes.Contains(data, []byte("eXIf")) {
		return "image/png", data, nil
	}
	picture = shrink(picture, keptSide)
	if format != "jpeg" { // likely a screenshot or a drawing, which JPEG would blur
		var out bytes.Buffer
		if err := png.Encode(&out, picture); err != nil || out.Len() <= keptBytes {
			return "image/png", out.Bytes(), err
		}
	}
	kept, err = smallJPEG(picture)
	return "image/jpeg", kept, err
}

func shrink(picture image.Image, side int) *image.NRGBA {
	return imaging.Fit(picture, side, side, imaging.CatmullRom)
}

// smallJPEG puts a picture on white, as JPEG has no transparency, and shrinks it until it fits keptBytes.
func smallJPEG(picture image.Image) ([]byte, error) {
	size := picture.Bounds().Size()
	picture = imaging.Overlay(imaging.New(size.X, size.Y, color.White), picture, image.Point{}, 1)
	for side := max(size.X, size.Y); ; side = side * 3 / 4 {
		var out bytes.Buffer
		if err := jpeg.Encode(&out, shrink(picture, side), &jpeg.Options{Quality: 85}); err != nil || out.Len() <= keptBytes {
			return out.Bytes(), err
		}
	}
}
