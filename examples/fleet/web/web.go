// Package web has what every service of the shop needs.
package web

import (
	"compress/gzip"
	"encoding/json"
	"io"
	"net/http"
)

// Read fills value from the request's body, and says whether it could.
func Read(out http.ResponseWriter, request *http.Request, value any) bool {
	body, err := io.ReadAll(request.Body)
	if err == nil {
		err = json.Unmarshal(body, value)
	}
	if err != nil {
		http.Error(out, err.Error(), http.StatusBadRequest)
	}
	return err == nil
}

// Reply sends value as JSON.
func Reply(out http.ResponseWriter, value any) {
	_ = json.NewEncoder(out).Encode(value)
}

// Compress sends a page as gzip.
func Compress(out http.ResponseWriter, page []byte) {
	out.Header().Set("Content-Encoding", "gzip")
	packer := gzip.NewWriter(out)
	defer packer.Close()
	_, _ = packer.Write(page)
}
