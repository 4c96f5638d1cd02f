// Package media serves pictures of products.
package media

import (
	"image"
	"image/png"
	"net/http"

	"example.com/shop/web"
)

var originals map[string]image.Image

// Thumbnail answers /thumbnail.
func Thumbnail(out http.ResponseWriter, request *http.Request) {
	small := shrink(originals[request.FormValue("product")], 8)
	encode(out, small)
}

// Describe answers /describe.
func Describe(out http.ResponseWriter, request *http.Request) {
	web.Reply(out, originals[request.FormValue("product")].Bounds())
}

func shrink(original image.Image, factor int) image.Image {
	size := original.Bounds().Size().Div(factor)
	small := image.NewRGBA(image.Rectangle{Max: size})
	for i := 0; i < size.X*size.Y; i++ {
		x, y := i%size.X, i/size.X
		small.Set(x, y, original.At(x*factor, y*factor))
	}
	return small
}

func encode(out http.ResponseWriter, picture image.Image) {
	_ = png.Encode(out, picture)
}
