package scripted

import (
	"bytes"
	"image"
	"image/png"
	"testing"
)

func TestImagesAreHeldToTheServicesLimits(t *testing.T) {
	wide := func(width int) []byte {
		var data bytes.Buffer
		if err := png.Encode(&data, image.NewGray(image.Rect(0, 0, width, 1))); err != nil {
			t.Fatal(err)
		}
		return data.Bytes()
	}
	for name, tt := range map[string]struct {
		image Image
		ok    bool
	}{
		"at the limit": {Image{"image/png", wide(2000)}, true},
		"too wide":     {Image{"image/png", wide(2001)}, false},
		"too heavy":    {Image{"image/png", append(wide(1), make([]byte, 4<<20)...)}, false},
		"mislabelled":  {Image{"image/jpeg", wide(1)}, false},
		"not base64":   {inline("image/png", "%"), false},
	} {
		if err := check(&Request{Model: "m", Messages: []Message{{Role: user, Images: []Image{tt.image}}}}); (err == nil) != tt.ok {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
