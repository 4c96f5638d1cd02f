// Package cart is the program's own code.
package cart

import (
	"regexp"

	"example.com/digest"
)

var data = make([]byte, 1<<18)

// ViaStandard spends its time in the standard library.
func ViaStandard() (groups int) {
	for i := 0; i < 50; i++ {
		groups += regexp.MustCompile(`^(\w+)@(\w+)\.(com|org)$`).NumSubexp()
	}
	return groups
}

// ViaDependency spends its time in a dependency.
func ViaDependency() int {
	return digest.Sum(data)
}
