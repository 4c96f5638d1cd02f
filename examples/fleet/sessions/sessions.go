// Package sessions knows who is signed in.
package sessions

import (
	"net/http"
	"sync"

	"example.com/shop/web"
)

var accounts, recent sync.Map

// Login answers /login.
func Login(out http.ResponseWriter, request *http.Request) {
	var account map[string]any
	if web.Read(out, request, &account) {
		accounts.Store(request.Header.Get("Authorization"), account)
	}
}

// Verify answers /verify.
func Verify(out http.ResponseWriter, request *http.Request) {
	token := request.Header.Get("Authorization")
	account, _ := accounts.Load(token)
	remember(request.Header.Get("X-Request-Id"), token)
	web.Reply(out, account)
}

// remember keeps a request's token, in case it is tried again.
func remember(id, token string) {
	kept := append([]byte(nil), token...)
	recent.Store(id, kept)
}
