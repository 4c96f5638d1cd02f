// Package search finds products.
package search

import (
	"net/http"
	"regexp"

	"example.com/shop/web"
)

var (
	word  = regexp.MustCompile(`\pL+`)
	index map[string][]string
)

// Find answers /search.
func Find(out http.ResponseWriter, request *http.Request) {
	words := tokenize(request.FormValue("q"))
	web.Reply(out, rank(words))
}

// Suggest answers /suggest.
func Suggest(out http.ResponseWriter, request *http.Request) {
	web.Reply(out, tokenize(request.FormValue("q")))
}

func tokenize(query string) []string {
	return word.FindAllString(query, -1)
}

func rank(words []string) map[string]int {
	scores := map[string]int{}
	for _, word := range words {
		for _, product := range index[word] {
			scores[product]++
		}
	}
	return scores
}
