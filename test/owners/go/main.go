// Writes its CPU profile to the standard output.
package main

import (
	"os"
	"runtime/pprof"

	"github.com/acme/shop/cart"
)

var total int

func main() {
	if err := pprof.StartCPUProfile(os.Stdout); err != nil {
		panic(err)
	}
	for i := 0; i < 1000; i++ {
		total += cart.ViaStandard() + cart.ViaDependency()
	}
	pprof.StopCPUProfile()
}
