// Package payments talks to the bank.
package payments

import (
	"crypto"
	"crypto/rand"
	"crypto/rsa"
	"encoding/xml"
	"net/http"

	"example.com/shop/web"
)

type transfer struct {
	Digest []byte
	Cents  int
}

var key *rsa.PrivateKey

// Charge answers /charge.
func Charge(out http.ResponseWriter, request *http.Request) {
	var charge transfer
	if web.Read(out, request, &charge) {
		web.Reply(out, sign(charge))
	}
}

// Statement answers /statement.
func Statement(out http.ResponseWriter, request *http.Request) {
	var transfers []transfer
	if web.Read(out, request, &transfers) {
		_ = xml.NewEncoder(out).Encode(transfers)
	}
}

func sign(charge transfer) []byte {
	signature, _ := rsa.SignPSS(rand.Reader, key, crypto.SHA256, charge.Digest, nil)
	return signature
}
