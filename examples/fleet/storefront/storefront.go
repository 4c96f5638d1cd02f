// Package storefront renders the shop's pages.
package storefront

import (
	"bytes"
	"html/template"
	"net/http"

	"example.com/shop/web"
)

var pages *template.Template

// Home answers /home.
func Home(out http.ResponseWriter, _ *http.Request) {
	web.Compress(out, render("home", nil))
}

// Product answers /product.
func Product(out http.ResponseWriter, request *http.Request) {
	var product map[string]any
	if web.Read(out, request, &product) {
		web.Compress(out, render("product", product))
	}
}

func render(name string, data any) []byte {
	var page bytes.Buffer
	_ = pages.Lookup(name).Execute(&page, data)
	return page.Bytes()
}
