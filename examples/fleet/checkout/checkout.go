// Package checkout prices carts and takes orders.
package checkout

import (
	"encoding/json"
	"html/template"
	"net/http"

	"example.com/shop/web"
)

type item struct {
	Product      string
	Count, Cents int
}

var (
	// Every release brings more promotions.
	promotionsJSON = []byte(`{"teapot": 150, "kettle": 400}`)
	receiptPage    = template.Must(template.New("").Parse(`<p>You paid {{.}} cents.`))
)

// Cart answers /cart.
func Cart(out http.ResponseWriter, request *http.Request) {
	var items []item
	if web.Read(out, request, &items) {
		web.Reply(out, subtotal(items))
	}
}

// Order answers /order.
func Order(out http.ResponseWriter, request *http.Request) {
	var items []item
	if web.Read(out, request, &items) {
		receipt(out, price(items))
	}
}

func subtotal(items []item) (cents int) {
	for _, item := range items {
		cents += item.Count * item.Cents
	}
	return cents
}

func price(items []item) int {
	cents := subtotal(items)
	for _, item := range items {
		cents -= item.Count * discount(item.Product)
	}
	return cents
}

func discount(product string) int {
	var promotions map[string]int
	if err := json.Unmarshal(promotionsJSON, &promotions); err != nil {
		return 0
	}
	return promotions[product]
}

func receipt(out http.ResponseWriter, cents int) {
	_ = receiptPage.Execute(out, cents)
}
