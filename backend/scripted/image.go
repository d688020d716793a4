package scripted

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // with PNG, the formats that every service takes
	_ "image/png"
	"strings"

	"github.com/tidwall/gjson"
)

// ImageTokens is what the server counts for any image.
const ImageTokens = 1000

// Image is an image in a request.
type Image struct {
	MIME string
	Data []byte
}

// check holds an image to the strictest service's limits.
func (i Image) check() error {
	const mostBytes, longestSide = 5 << 20, 2000
	config, format, err := image.DecodeConfig(bytes.NewReader(i.Data))
	if err != nil {
		return fmt.Errorf("could not process the image: %w", err)
	}
	return errors.Join(
		require(i.MIME == "image/"+format, "the image does not match its media type"),
		require(base64.StdEncoding.EncodedLen(len(i.Data)) <= mostBytes, "the image exceeds 5 MB"),
		require(max(config.Width, config.Height) <= longestSide, "a side of the image exceeds 2000 pixels"),
	)
}

// images reads each item of a list. One that is badly worded has no data, and fails its check.
func images(list gjson.Result, read func(gjson.Result) Image) []Image {
	var found []Image
	for _, item := range list.Array() {
		found = append(found, read(item))
	}
	return found
}

func inline(mime, encoded string) Image {
	data, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		return Image{}
	}
	return Image{mime, data}
}

func fromURL(url gjson.Result) Image {
	rest, ok := strings.CutPrefix(url.Str, "data:")
	if !ok {
		return Image{}
	}
	mime, encoded, _ := strings.Cut(rest, ";base64,")
	return inline(mime, encoded)
}
