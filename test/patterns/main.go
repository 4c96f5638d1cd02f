// Prints seeded random patterns and subjects, with what Go's regexp makes of
// them, as a JSON object a line.
//
// usage: patterns SEED COUNT
package main

import (
	"encoding/json"
	"math/rand"
	"os"
	"regexp"
	"strconv"
	"strings"
)

const template = "<$0|$1|$2|$3|$n|${m}>"

var (
	atoms = strings.Fields(`a a a b b c A é É 日 - \. . . \n \d \D \w \W \s \S \x61 \x{e9} \141 \v \_ ] } {
		\pL \PL \p{Lu} \p{^Ll} \p{Han} \p{Latin} \p{Any} \Qa.\E \Q|(\E a{,2} a{01} ^ $ \A \z \b \B`)
	members = strings.Fields(`a b c-e A-Z é à-ü 日 - . ^ [ \] \d \D \w \W \s \S \w-. a-c-9 \n \x{41}-\x43
		[:alpha:] [:^alpha:] [:upper:] [:space:] [:^digit:] [:punct:] [:word:] \pL \P{Han}`)
	groups  = strings.Fields(`( ( ( ( (?: (?: (?P<n> (?<m> (?i: (?-i: (?s: (?-s: (?m: (?U: (?i)( (?m)(?:`)
	repeats = strings.Fields(`* * + + ? *? +? ?? {0} {2} {0,2} {1,3} {2,} {1,2}? {0,}`)
	letters = strings.Split("aaaaabbbcA1éÉ日、-.]{|( _\n\v", "")
)

var random *rand.Rand

func oneOf(choices []string) string {
	return choices[random.Intn(len(choices))]
}

// From least to most pieces, joined.
func some(least, most int, separator string, piece func() string) string {
	pieces := make([]string, least+random.Intn(most-least+1))
	for i := range pieces {
		pieces[i] = piece()
	}
	return strings.Join(pieces, separator)
}

func atom(depth int) string {
	switch choice := random.Intn(10); {
	case choice < 4 && depth > 0:
		return oneOf(groups) + alternatives(depth-1) + ")"
	case choice < 6:
		return oneOf([]string{"[", "[", "[^", "[]"}) + some(1, 3, "", func() string { return oneOf(members) }) + "]"
	default:
		return oneOf(atoms)
	}
}

func alternatives(depth int) string {
	return some(1, 1+random.Intn(3), "|", func() string {
		return some(0, 3, "", func() string {
			return atom(depth) + some(0, 1, "", func() string { return oneOf(repeats) })
		})
	})
}

type verdict struct {
	Pattern  string  `json:"pattern"`
	Subject  string  `json:"subject"`
	Anywhere bool    `json:"anywhere"`
	Whole    *string `json:"whole"` // the template, expanded as Prometheus does
}

func judge(anywhere, whole *regexp.Regexp, subject string) verdict {
	result := verdict{anywhere.String(), subject, anywhere.MatchString(subject), nil}
	if match := whole.FindStringSubmatchIndex(subject); match != nil {
		expanded := string(whole.ExpandString(nil, template, subject, match))
		result.Whole = &expanded
	}
	return result
}

func main() {
	seed, _ := strconv.ParseInt(os.Args[1], 10, 64)
	count, _ := strconv.Atoi(os.Args[2])
	output := json.NewEncoder(os.Stdout)

	random = rand.New(rand.NewSource(seed))
	for count > 0 {
		pattern := alternatives(2)
		anywhere, err := regexp.Compile(pattern)
		if err != nil || pattern == "" {
			continue
		}
		whole := regexp.MustCompile("^(?s:" + pattern + ")$")

		// Most random subjects do not match as a whole, so those are thinned out.
		for try, shown := 0, 0; try < 200 && shown < 12; try++ {
			result := judge(anywhere, whole, some(0, 6, "", func() string { return oneOf(letters) }))
			if try < 4 || result.Whole != nil && result.Subject != "" {
				if err := output.Encode(result); err != nil {
					panic(err)
				}
				shown++
			}
		}
		count--
	}
}
