// Package inventory counts what is in stock.
package inventory

import (
	"encoding/json"
	"io"
	"net/http"
	"sync"

	"example.com/shop/web"
)

var (
	lock    sync.Mutex
	stock   = map[string]int{}
	journal io.Writer
)

// Stock answers /stock.
func Stock(out http.ResponseWriter, request *http.Request) {
	web.Reply(out, count(request.FormValue("product")))
}

// Reserve answers /reserve.
func Reserve(out http.ResponseWriter, request *http.Request) {
	var products []string
	if web.Read(out, request, &products) {
		take(products)
	}
}

func count(product string) int {
	lock.Lock()
	left := stock[product]
	lock.Unlock()
	return left
}

func take(products []string) {
	lock.Lock()
	for _, product := range products {
		stock[product]--
	}
	_ = json.NewEncoder(journal).Encode(stock)
	lock.Unlock()
}
